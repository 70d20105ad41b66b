// undefined: out-of-bounds-pointer
// The pointer is undefined even though it comes back.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    __global const int *p = in + in[5] * 2; // here
    out[0] = p[-5];
}
