// defined: every local size gives the same index
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 8
//@ expect out = 0 1 2 3 4 5 6 7
__kernel void k(__global int *out, __global const int *in) {
    size_t g = get_group_id(0) * get_local_size(0) + get_local_id(0);
    out[g] = in[g];
}
