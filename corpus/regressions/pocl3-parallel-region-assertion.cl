// pocl 3.1: crash: ParallelRegion::Verify fails on a continue before a conditional barrier.
//@ case 1
//@ buffer out uint[1]
//@ run k(out) global 1 local 1
//@ expect out = 1
__kernel void k(__global uint *out) {
    uint a = 1u;
    for (uint i = 0; i < get_group_id(0); i++) {
        if (get_global_id(0) == 1)
            continue;
        a = i;
        if (get_global_id(0))
            barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[0] = a;
}
