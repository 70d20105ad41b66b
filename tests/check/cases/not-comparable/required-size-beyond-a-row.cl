// not-comparable: sub-group-size
//@ options -cl-std=CL3.0
//@ buffer out uint[16]
//@ run k(out) global 4x4 local 4x4
__attribute__((intel_reqd_sub_group_size(16)))
kernel void k(global uint *out) {
    out[get_global_linear_id()] = get_sub_group_id(); // here
}
