// defined: a ballot has a bit for each lane
//@ options -cl-std=CL3.0
//@ buffer out int[8]
//@ run k(out) global 8 local 8
//@ expect out = 40 1740 31 1731 22 1722 13 1713
__attribute__((intel_reqd_sub_group_size(8)))
kernel void k(global int *out) {
    int l = get_sub_group_local_id(), i = 8 * get_sub_group_id() + l;
    uint4 odd = sub_group_ballot(l % 2);
    out[i] = sub_group_ballot_exclusive_scan(odd) + 10 * sub_group_ballot_bit_count(odd & get_sub_group_ge_mask());
    if (sub_group_inverse_ballot(odd)) out[i] += 100 * sub_group_ballot_find_msb(odd) + 1000 * sub_group_ballot_find_lsb(odd);
}
