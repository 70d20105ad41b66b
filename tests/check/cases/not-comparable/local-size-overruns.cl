// not comparable: local-size
// The tile is too small for some local sizes.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 8
__kernel void k(__global int *out, __global const int *in) {
    __local int t[4];
    t[get_local_id(0)] = 1; // here
    out[get_global_id(0)] = t[get_local_id(0)];
}
