// pocl 7.1: wrong result: after a conditional barrier, the first work-item has a stale global id.
//@ case 1
//@ buffer out uint[3]
//@ buffer out2 uint[2]
//@ run k(out, int(0), out2) global 2x1 local 2x1
//@ expect out = 1 0
//@ expect out2 = 1
__kernel void k(__global uint *out, int a, __global uint *out2) {
    uint b = get_global_id(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    int c = get_global_id(0) + get_global_id(0);
    int d = get_global_id(0);
    if (a)
        barrier(CLK_LOCAL_MEM_FENCE);
    else
        out2[d] = 1u;
    out[c] = 1u;
}
