// undefined: broadcast-id
//@ options -cl-std=CL3.0
//@ buffer out int[11]
//@ run k(out) global 11 local 11
__attribute__((intel_reqd_sub_group_size(8)))
kernel void k(global int *out) {
    int l = get_sub_group_local_id(), i = 8 * get_sub_group_id() + l;
    // "Sub-Group Functions"
    out[i] = sub_group_broadcast(l, 3); // here
}
