// defined: only a sub-group has to reach its collective together
//@ options -cl-std=CL3.0
//@ buffer out int[16]
//@ run k(out) global 16 local 16
//@ expect out = 7 7 7 7 7 7 7 7 0 1 2 3 4 5 6 7
__attribute__((intel_reqd_sub_group_size(8)))
kernel void k(global int *out) {
    int l = get_sub_group_local_id(), i = 8 * get_sub_group_id() + l;
    out[i] = get_sub_group_id() ? sub_group_scan_exclusive_add(1) : sub_group_broadcast(l, 7);
}
