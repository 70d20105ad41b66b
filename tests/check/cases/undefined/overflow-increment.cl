// undefined: signed-overflow
// ++ overflows too.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    int i = INT_MAX * in[1];
    out[0] = i++; // here
}
