// pocl 7.1: crash: shuffles and a scan with a required sub-group size beyond the size of the group.
//@ case 1
//@ options -cl-std=CL3.0
//@ buffer in long[4]
//@ buffer out uint[4]
//@ run k(in, out) global 4 local 2
//@ expect in = 0
//@ expect out = 1
__kernel __attribute__((intel_reqd_sub_group_size(16)))
void k(__global long *in, __global uint *out) {
    size_t a = sub_group_shuffle_xor(get_global_id(0), sub_group_shuffle(0u, 1u));
    sub_group_scan_inclusive_max(in[get_global_id(0)]);
    out[a] = 1u;
}
