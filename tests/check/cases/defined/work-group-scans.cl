// defined: scans start from the identity, and go by local id
//@ options -cl-std=CL2.0
//@ buffer out int[8]
//@ run k(out) global 8 local 8
//@ expect out = -1073741824 1 3 7 11 16 22 29
kernel void k(global int *out) {
    int l = get_local_id(0);
    out[l] = work_group_scan_exclusive_max(l % 3) / 2 + work_group_scan_inclusive_add(l);
}
