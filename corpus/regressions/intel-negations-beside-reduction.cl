// intel 2026.22: crash: a sum of negated ids, stored at an index from work_group_reduce_max.
//@ case 1
//@ options -cl-std=CL3.0
//@ buffer out int[2]
//@ run k(out) global 1 local 1
//@ expect out = 0
__kernel void k(__global int *out) {
    out[work_group_reduce_max(1)] = -(float)get_global_id(0) + -(float)get_global_id(0);
}
