// undefined: broadcast-id
//@ options -cl-std=CL3.0
//@ buffer out int[8]
//@ run k(out) global 8 local 5
kernel void k(global int *out) {
    int l = get_local_id(0);
    out[get_global_id(0)] = work_group_broadcast(l, 3); // here
}
