// defined: a function may end without a value that nobody uses
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
//@ expect out = 1 0 0 0 0 0 0 0
int set(__global int *p, int x) { *p = 1; if (x) return 2; }
__kernel void k(__global int *out, __global const int *in) {
    set(out, in[0]);
}
