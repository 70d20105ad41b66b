// undefined: out-of-bounds-global
// No local size makes this right.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 8
__kernel void k(__global int *out, __global const int *in) {
    out[8 + get_local_id(0)] = 1; // here
}
