// intel 2026.22: wrong result: an exclusive logical xor scan of a sub-group is wrong from its sixth lane on.
//@ case 1
//@ options -cl-std=CL3.0
//@ buffer out uint[6]
//@ run k(out) global 6 local 6
//@ expect out = 1
__kernel void k(__global uint *out) {
    int a = 0;
    for (uint i = 0; i < get_sub_group_local_id(); i++)
        a = i & 2;
    out[get_global_id(0)] = (sub_group_non_uniform_scan_exclusive_logical_xor((int)(get_sub_group_local_id() & 2)) == 0) != a;
}
