// pocl 7.1: wrong result: a value from global memory kept across a barrier.
// twin of: pocl7-local-load-across-barrier.cl
//@ case 1
//@ buffer out uint[2]
//@ run k(out) global 2 local 2
//@ expect out = 1 0
__kernel void k(__global uint *out) {
    out[get_global_id(0)] = get_global_id(0);
    barrier(CLK_GLOBAL_MEM_FENCE);
    uint a = out[1 - get_global_id(0)];
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[get_global_id(0)] = a;
}
