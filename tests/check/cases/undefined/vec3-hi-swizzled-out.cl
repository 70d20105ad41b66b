// undefined: uninitialised-padding
// A 3-vector's fourth lane goes into some lanes of a result.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    int3 v = in[1];
    ((__global int4 *)out)->xy = v.hi; // here
}
