// defined: the last group is short, and knows it
//@ options -cl-std=CL3.0
//@ buffer out int[8]
//@ run k(out) global 8 local 5
//@ expect out = 552 552 552 552 552 532 532 532
kernel void k(global int *out) {
    int l = get_local_id(0);
    out[get_global_id(0)] = 100 * get_enqueued_local_size(0) + 10 * get_local_size(0) + work_group_broadcast(l, 2);
}
