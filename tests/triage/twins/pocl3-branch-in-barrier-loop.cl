// pocl 3.1: wrong result: a branch on an id in a loop with a barrier.
// twin of: pocl7-branch-in-barrier-loop.cl
//@ case 1
//@ buffer out int[3]
//@ run k(out) global 3 local 3
//@ expect out = 0 1 1
__kernel void k(__global int *out) {
    __local int tile[3];
    tile[get_global_id(0)] = get_global_id(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = 1; i < get_local_size(0); i *= 2) {
        if (get_global_id(0) % (2 * i))
            tile[get_global_id(0)] = 1;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[get_global_id(0)] = tile[get_global_id(0)];
}
