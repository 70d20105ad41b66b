// undefined: out-of-bounds-global
// Writes out[8] of eight.
//@ case 1
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    out[in[7] + 1] = 1; // here
}
