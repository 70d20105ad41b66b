// not-comparable: local-size
//@ options -cl-std=CL3.0
//@ buffer out int[4]
//@ run k(out) global 4
kernel void k(global int *out) {
    out[get_group_id(0) * get_local_size(0) + get_local_id(0)] = 1; // here
}
