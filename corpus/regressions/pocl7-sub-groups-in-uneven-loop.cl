// pocl 7.1: wrong result: all sub-groups make the trips of one, in a loop with a sub-group function.
//@ case 1
//@ options -cl-std=CL3.0
//@ buffer out uint[16]
//@ run k(out) global 16 local 16
//@ expect out = 0
__kernel __attribute__((intel_reqd_sub_group_size(8)))
void k(__global uint *out) {
    uint a = 0u - get_sub_group_id();
    for (uint i = 0; i < get_sub_group_id() % 2; i++) {
        sub_group_scan_inclusive_max(1);
        a++;
    }
    out[get_global_id(0)] = a;
}
