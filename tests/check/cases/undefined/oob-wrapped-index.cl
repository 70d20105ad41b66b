// undefined: out-of-bounds-global
// An unsigned index wraps to a huge one.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    out[0] = (in + 1)[(uint)in[0] - 1]; // here
}
