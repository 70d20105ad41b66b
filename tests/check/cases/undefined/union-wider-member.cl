// undefined: uninitialised-padding
// The bytes beyond the member last stored are unspecified.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    union { char c; int i; } u;
    u.i = in[1];
    u.c = 2;
    out[0] = u.i; // here
}
