// not comparable: atomic-order
// Only the first work-item reads its result.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 4 local 2
__kernel void k(__global int *out, __global const int *in) {
    int old = atomic_inc(out); // here
    if (get_global_id(0) == 0) out[1] = old * in[1];
}
