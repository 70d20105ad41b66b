// undefined: division-by-zero
// Unsigned division has no exception either.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    out[0] = (uint)in[1] % (uint)in[0]; // here
}
