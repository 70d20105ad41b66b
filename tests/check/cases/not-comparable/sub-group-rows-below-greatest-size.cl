// not-comparable: sub-group-size
//@ options -cl-std=CL3.0
//@ buffer out int[256]
//@ run k(out) global 3x3 local 3x3
kernel void k(global int *out) {
    out[get_sub_group_id() * get_max_sub_group_size() + get_sub_group_local_id()] = 1; // here
}
