// defined: two calls do not share a helper's variables
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
//@ expect out = 10 0 0 0 0 0 0 0
int twice(__global int *p, int x) { int a[2] = {0, 0}, i = 0; a[i] = a[1] = x; *p = 0; return a[0]++ + a[1]++; }
__kernel void k(__global int *out, __global const int *in) {
    out[0] = twice(out + 1, in[2]) + twice(out + 2, in[3]);
}
