// defined: each id names its own dimension
//@ options -cl-std=CL3.0
//@ buffer out int[8]
//@ run k(out) global 4x2 local 4x2
//@ expect out = 7
kernel void k(global int *out) {
    int i = get_local_linear_id();
    out[get_global_linear_id()] = work_group_broadcast(i, 3, 1);
}
