// defined: the relative ones go on into their other value
//@ options -cl-std=CL3.0
//@ buffer out int[8]
//@ run k(out) global 8 local 8
//@ expect out = 317 400 501 602 703 1004 1105 1206
__attribute__((intel_reqd_sub_group_size(8)))
kernel void k(global int *out) {
    int l = get_sub_group_local_id(), i = 8 * get_sub_group_id() + l;
    out[i] = 100 * intel_sub_group_shuffle_down(l, 10 + l, 3) + intel_sub_group_shuffle_up(10 + l, l, 1);
}
