// defined: those that take an arm are the active ones
//@ options -cl-std=CL3.0
//@ buffer out int[8]
//@ run k(out) global 8 local 8
//@ expect out = 0 1 2 4 2406 2509 2412 2516
__attribute__((intel_reqd_sub_group_size(8)))
kernel void k(global int *out) {
    int l = get_sub_group_local_id(), i = 8 * get_sub_group_id() + l;
    for (int trip = 0; trip < 2; trip++) {
        if ((l + trip) % 2) out[i] += sub_group_non_uniform_scan_inclusive_add(l);
        else if (l > 3) out[i] += 100 * sub_group_broadcast_first(l) + 1000 * sub_group_clustered_reduce_add(1, 4);
    }
}
