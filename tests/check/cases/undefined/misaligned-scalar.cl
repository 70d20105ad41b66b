// undefined: misaligned-access
// An int at an odd address.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    out[0] = *(__global const int *)((__global const char *)in + in[1]); // here
}
