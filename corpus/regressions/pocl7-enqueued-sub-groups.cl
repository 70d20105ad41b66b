// pocl 7.1: wrong result: get_enqueued_num_sub_groups ignores a required sub-group size.
//@ case 1
//@ options -cl-std=CL3.0
//@ buffer out uint[16]
//@ run k(out) global 16 local 16
//@ expect out = 2
__kernel __attribute__((intel_reqd_sub_group_size(8)))
void k(__global uint *out) {
    out[get_global_id(0)] = get_enqueued_num_sub_groups();
}
