// undefined: uninitialised-private
// Some lanes of a result are given a vector that is only partly set.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    int2 v;
    v.x = in[1];
    ((__global int4 *)out)->xy = v; // here
}
