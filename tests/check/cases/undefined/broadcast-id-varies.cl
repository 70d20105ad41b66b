// undefined: collective-divergence
//@ options -cl-std=CL3.0
//@ buffer out int[8]
//@ run k(out) global 8 local 8
kernel void k(global int *out) {
    int l = get_local_id(0);
    out[l] = work_group_broadcast(l, l); // here
}
