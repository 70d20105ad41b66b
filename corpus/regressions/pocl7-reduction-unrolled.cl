// pocl 7.1: wrong result: work_group_reduce_min, under POCL_WILOOPS_MAX_UNROLL_COUNT=4.
// target: -d pocl7+unroll
//@ case 1
//@ options -cl-std=CL3.0
//@ buffer out uint[2]
//@ run k(out) global 2 local 2
//@ expect out = 1
__kernel void k(__global uint *out) {
    out[get_global_id(0)] = work_group_reduce_min(1);
}
