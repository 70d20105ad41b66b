// not-comparable: sub-group-size
//@ options -cl-std=CL3.0
//@ buffer out uint[12]
//@ run k(out) global 12 local 12
__attribute__((intel_reqd_sub_group_size(8)))
kernel void k(global uint *out) {
    out[get_global_id(0)] = get_num_sub_groups(); // here
}
