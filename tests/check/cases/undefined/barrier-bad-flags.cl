// undefined: barrier-flags
// No such fence.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 2 local 2
__kernel void k(__global int *out, __global const int *in) {
    barrier(in[1] << 5); // here
}
