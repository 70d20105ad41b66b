// defined: a text that is not OpenCL C 1.2 is read as 3.0
//@ buffer out int[8]
//@ run k(out) global 8 local 8
//@ expect out = 36
kernel void k(global int *out) {
    int l = get_local_id(0);
    out[l] = work_group_reduce_add(ctz(l));
}
