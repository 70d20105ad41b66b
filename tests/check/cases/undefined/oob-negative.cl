// undefined: out-of-bounds-global
// A negative index.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    out[0] = in[in[0] - 1]; // here
}
