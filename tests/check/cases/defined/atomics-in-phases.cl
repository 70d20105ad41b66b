// defined: a barrier lets different atomics follow each other, and reads change nothing
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 4 local 4
//@ expect out = 7 0 0 0 7 7 7 7
__kernel void k(__global int *out, __global const int *in) {
    atomic_inc(out);
    barrier(CLK_GLOBAL_MEM_FENCE);
    atomic_or(out, get_local_id(0));
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[4 + get_local_id(0)] = atomic_add(out, 0);
}
