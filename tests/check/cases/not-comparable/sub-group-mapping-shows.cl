// not-comparable: sub-group-mapping
//@ options -cl-std=CL3.0
//@ buffer out int[8]
//@ run k(out) global 8 local 8
__attribute__((intel_reqd_sub_group_size(8)))
kernel void k(global int *out) {
    out[get_local_id(0)] = sub_group_scan_inclusive_add(1); // here
}
