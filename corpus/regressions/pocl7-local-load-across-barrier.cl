// pocl 7.1: wrong result: a value from local memory kept across a barrier.
//@ case 1
//@ buffer out uint[2]
//@ run k(local(8), out) global 2 local 2
//@ expect out = 2
__kernel void k(__local uint *tile, __global uint *out) {
    tile[get_global_id(0)] = 1u;
    barrier(CLK_LOCAL_MEM_FENCE);
    uint a = tile[get_global_id(0) / 2];
    barrier(CLK_LOCAL_MEM_FENCE);
    tile[get_global_id(0)] = 1u + a;
    out[get_global_id(0)] = tile[get_global_id(0)];
}
