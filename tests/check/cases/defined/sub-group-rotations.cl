// defined: in the sub-group and in clusters
//@ options -cl-std=CL3.0
//@ buffer out int[8]
//@ run k(out) global 8 local 8
//@ expect out = 31 42 53 60 75 6 17 24
__attribute__((intel_reqd_sub_group_size(8)))
kernel void k(global int *out) {
    int l = get_sub_group_local_id(), i = 8 * get_sub_group_id() + l;
    out[i] = 10 * sub_group_rotate(l, 3) + sub_group_clustered_rotate(l, 1, 4);
}
