// The inner loop has uneven trips, and is over before the barrier.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 4 local 4
//@ expect out = 1 2 3 4 0 0 0 0
__kernel void k(__global int *out, __global const int *in) {
    int i = 0, j;
    outer:
    j = 0;
    inner:
    if (++j <= get_local_id(0)) goto inner;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (++i < 2) goto outer;
    out[get_local_id(0)] = j;
}
