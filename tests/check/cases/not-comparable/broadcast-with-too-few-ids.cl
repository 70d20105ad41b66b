// not-comparable: implementation-defined
//@ options -cl-std=CL3.0
//@ buffer out int[8]
//@ run k(out) global 4x2 local 4x2
kernel void k(global int *out) {
    out[get_global_linear_id()] = work_group_broadcast(1, 3); // here
}
