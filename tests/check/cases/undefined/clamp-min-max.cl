// undefined: clamp-bounds
// clamp(3, 5, 1): minval is above maxval.
//@ case 1
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    out[0] = clamp(in[3], in[5], in[1]); // here
}
