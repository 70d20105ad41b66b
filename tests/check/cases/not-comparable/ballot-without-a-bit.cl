// not-comparable: absent-lane
//@ options -cl-std=CL3.0
//@ buffer out int[8]
//@ run k(out) global 8 local 8
__attribute__((intel_reqd_sub_group_size(8)))
kernel void k(global int *out) {
    int l = get_sub_group_local_id(), i = 8 * get_sub_group_id() + l;
    // "Built-in Sub-Group Ballot Functions"
    out[i] = sub_group_ballot_find_lsb(sub_group_ballot(0)); // here
}
