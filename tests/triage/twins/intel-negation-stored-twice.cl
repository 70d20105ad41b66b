// intel 2026.22: wrong result: a negated float is stored before and after a barrier.
// twin of: intel-negation-across-barrier.cl
//@ case 1
//@ buffer out int[2]
//@ run k(out) global 2 local 2
//@ expect out = 0 -1
__kernel void k(__global int *out) {
    out[get_global_id(0)] = -(float)get_local_id(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = -(float)get_local_id(0);
}
