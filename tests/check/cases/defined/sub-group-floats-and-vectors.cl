// defined: a product with few digits is exact in any order
//@ options -cl-std=CL3.0
//@ buffer out int[8]
//@ run k(out) global 8 local 8
//@ expect out = -1 0 4 22 118 718 5038 40318
__attribute__((intel_reqd_sub_group_size(8)))
kernel void k(global int *out) {
    int l = get_sub_group_local_id(), i = 8 * get_sub_group_id() + l;
    out[i] = sub_group_non_uniform_scan_inclusive_mul(l + 1.0f) + sub_group_broadcast((int2)(l, -l), 2).y;
}
