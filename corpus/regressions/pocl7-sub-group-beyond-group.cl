// pocl 7.1: wrong result: a scan with a required sub-group size beyond the size of the group.
//@ case 1
//@ options -cl-std=CL3.0
//@ buffer out uint[2]
//@ run k(out) global 2 local 2
//@ expect out = 1
__kernel __attribute__((intel_reqd_sub_group_size(16)))
void k(__global uint *out) {
    out[get_global_id(0)] = sub_group_scan_inclusive_add(1u) - get_sub_group_local_id();
}
