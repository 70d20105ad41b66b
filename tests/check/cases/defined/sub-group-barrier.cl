// defined: it orders the accesses of its own sub-group
//@ options -cl-std=CL3.0
//@ buffer out int[16]
//@ run k(out) global 16 local 16
//@ expect out = 7 6 5 4 3 2 1 0 15 14 13 12 11 10 9 8
__attribute__((intel_reqd_sub_group_size(8)))
kernel void k(global int *out) {
    int l = get_sub_group_local_id(), i = 8 * get_sub_group_id() + l;
    local int tile[16];
    tile[i] = i;
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = tile[i ^ 7];
}
