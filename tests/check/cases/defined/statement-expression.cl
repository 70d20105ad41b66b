// defined: a block gives a value
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
//@ expect out = 5 6 0 0 0 0 0 0
#define LARGER(a, b) ({ int x = (a), y = (b); x > y ? x : y; })
__kernel void k(__global int *out, __global const int *in) {
    int i = 5;
    out[0] = LARGER(i++, in[2]);
    out[1] = i;
}
