// pocl 7.1: wrong result: work_group_scan_inclusive_add.
// twin of: pocl7-reduction-unrolled.cl
// target: -d pocl7+unroll
//@ case 1
//@ options -cl-std=CL3.0
//@ buffer out uint[2]
//@ run k(out) global 2 local 2
//@ expect out = 1 2
__kernel void k(__global uint *out) {
    out[get_global_id(0)] = work_group_scan_inclusive_add(1u);
}
