// undefined: race-read-write
//@ options -cl-std=CL3.0
//@ buffer out int[16]
//@ run k(out) global 16 local 16
__attribute__((intel_reqd_sub_group_size(8)))
kernel void k(global int *out) {
    int l = get_sub_group_local_id(), i = 8 * get_sub_group_id() + l;
    // "Synchronization Functions"
    out[i] = i;
    sub_group_barrier(CLK_GLOBAL_MEM_FENCE);
    if (i == 15) out[i] = out[0]; // here
}
