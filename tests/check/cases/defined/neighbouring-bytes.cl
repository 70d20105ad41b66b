// defined: work-items may write different bytes of one word
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 8 local 4
//@ expect out = 50462976 117835012 0 0 0 0 0 0
__kernel void k(__global int *out, __global const int *in) {
    ((__global uchar *)out)[get_global_id(0)] = get_global_id(0);
}
