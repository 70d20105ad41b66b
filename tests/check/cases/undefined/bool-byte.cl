// undefined: invalid-bool
// A bool holds 0 or 1.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    union { uchar c; bool b; } u;
    u.c = in[2];
    out[0] = u.b; // here
}
