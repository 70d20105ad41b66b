// undefined: race-read-write
//@ options -cl-std=CL3.0
//@ buffer out int[8]
//@ run k(out) global 8 local 8
__attribute__((intel_reqd_sub_group_size(8)))
kernel void k(global int *out) {
    int l = get_sub_group_local_id(), i = 8 * get_sub_group_id() + l;
    // "Synchronization Functions"
    local int tile[16];
    tile[i] = i;
    sub_group_barrier(CLK_GLOBAL_MEM_FENCE);
    out[i] = tile[i ^ 7]; // here
}
