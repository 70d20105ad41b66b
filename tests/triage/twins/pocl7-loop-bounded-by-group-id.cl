// pocl 7.1: wrong result: nested loops, one bounded by the group id.
// twin of: pocl7-first-work-item-id.cl
//@ case 1
//@ buffer out uint[2]
//@ run k(uint(0), out) global 2 local 2
//@ expect out = 3
__kernel void k(uint a, __global uint *out) {
    barrier(CLK_LOCAL_MEM_FENCE);
    uint b = 1u;
    for (int i = 0; i < a; i++)
        for (int j = 0; j < get_group_id(0); j++)
            b ^= 1u;
    for (int l = 0; l < 2; l++)
        b += 1u;
    out[get_global_id(0)] = b;
}
