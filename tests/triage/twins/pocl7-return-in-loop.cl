// pocl 7.1: wrong result: a return in a loop between barriers.
// twin of: pocl7-first-work-item-id.cl
//@ case 1
//@ buffer in uint[4]
//@ buffer out uint[4]
//@ run k(in, out) global 4 local 2
//@ expect in = 0
//@ expect out = 1
__kernel void k(__global uint *in, __global uint *out) {
    uint a = get_global_id(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    int b = get_global_id(0);
    for (int i = 0; i < in[b]; i++)
        if (get_local_id(0))
            return;
    out[b] = 1u;
    barrier(CLK_LOCAL_MEM_FENCE);
}
