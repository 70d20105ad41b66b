// undefined: out-of-bounds-in-struct
// s.a[2] lands on s.b, inside the same object.
//@ case 1
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
struct S { int a[2]; int b; };
__kernel void k(__global int *out, __global const int *in) {
    struct S s = {{in[0], in[1]}, in[5]};
    out[0] = s.a[in[2]]; // here
}
