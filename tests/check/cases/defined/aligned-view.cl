// defined: an aligned array may be viewed as vectors, and anything as bytes
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
//@ expect out = 1 2 3 4 2 0 0 0
__kernel void k(__global int *out, __global const int *in) {
    int a[4] __attribute__((aligned(16))) = {1, 2, 3, 4};
    *(__global int4 *)out = *(int4 *)a;
    out[4] = ((__global uchar *)out)[4] + ((uint *)a)[0] - 1;
}
