// undefined: uninitialised-padding
// An initialiser gives padding no value.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
struct S { char c; int i; };
__kernel void k(__global int *out, __global const int *in) {
    struct S s = {1, 2};
    out[0] = ((uchar *)&s)[in[1]]; // here
}
