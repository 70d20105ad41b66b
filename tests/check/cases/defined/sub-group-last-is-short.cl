// defined: the last sub-group reduces over its own members
//@ options -cl-std=CL3.0
//@ buffer out int[11]
//@ run k(out) global 11 local 11
//@ expect out = 1
__attribute__((intel_reqd_sub_group_size(8)))
kernel void k(global int *out) {
    uint size = get_sub_group_size();
    out[get_local_id(0)] = 2 * sub_group_reduce_add(get_sub_group_local_id()) == size * (size - 1);
}
