// not comparable: restrict-across-barrier
// The store comes before the restrict pointer lives, yet the load could be moved above the barrier.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 4 local 4
int fetch(__global int *restrict p) {
    barrier(CLK_GLOBAL_MEM_FENCE);
    return *p; // here
}
__kernel void k(__global int *out, __global const int *in) {
    if (get_local_id(0) == 0) out[0] = 1;
    out[4 + get_local_id(0)] = fetch(out);
}
