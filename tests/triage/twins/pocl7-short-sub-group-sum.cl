// pocl 7.1: wrong result: a sum over a short sub-group.
// twin of: pocl7-sub-group-beyond-group.cl
//@ case 1
//@ options -cl-std=CL3.0
//@ buffer out uint[1]
//@ run k(out) global 1 local 1
//@ expect out = 1
__kernel __attribute__((intel_reqd_sub_group_size(16)))
void k(__global uint *out) {
    out[0] = sub_group_reduce_add(1u);
}
