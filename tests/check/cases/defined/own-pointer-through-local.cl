// Each work-item takes back its own pointer.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 4 local 4
//@ expect out = 0 1 2 3 0 0 0 0
__kernel void k(__global int *out, __global const int *in) {
    __private int *__local slots[4];
    int own = get_local_id(0);
    slots[own] = &own;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[own] = *slots[own];
}
