// pocl 7.1: wrong result: every work-item takes a branch on an id, in a loop with a barrier.
//@ case 1
//@ buffer out uint[6]
//@ run k(out) global 6 local 3
//@ expect out = 1
__kernel void k(__global uint *out) {
    __local uint tile[3];
    tile[get_local_id(0)] = 1;
    for (uint i = 1; i < get_local_size(0); i *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (!(get_local_id(0) % (2 * i)))
            tile[get_local_id(0)] = 2u;
    }
    out[get_global_id(0)] = tile[1u];
}
