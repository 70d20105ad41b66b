// not comparable: local-size
// The result holds local ids.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 8
__kernel void k(__global int *out, __global const int *in) {
    out[get_global_id(0)] = get_local_id(0); // here
}
