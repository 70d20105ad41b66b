// defined: the last sub-group reduces over its own members
//@ options -cl-std=CL3.0
//@ buffer out int[11]
//@ run k(out) global 11 local 11
//@ expect out = 828 828 828 828 828 828 828 828 303 303 303
__attribute__((intel_reqd_sub_group_size(8)))
kernel void k(global int *out) {
    int l = get_sub_group_local_id(), i = 8 * get_sub_group_id() + l;
    out[i] = 100 * get_sub_group_size() + sub_group_reduce_add(l);
}
