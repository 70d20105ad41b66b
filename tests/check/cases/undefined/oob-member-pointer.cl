// undefined: out-of-bounds-in-struct
// A pointer to one member does not reach the next.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    struct { int a, b; } s = {1, 2};
    int *p = &s.a;
    out[0] = p[in[1]]; // here
}
