// undefined: uninitialised-private
// A pointer is never set.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    __global int *p;
    if (in[0]) p = out;
    *p = 1; // here
}
