// undefined: out-of-bounds-private
// Reads a[4] of a four-element array.
//@ case 1
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    int a[4] = {in[0], in[1], in[2], in[3]};
    out[0] = a[in[4]]; // here
}
