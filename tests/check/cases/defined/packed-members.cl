// defined: members of a packed struct need no alignment
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
//@ expect out = 1281 0 0 0 5 0 0 0
struct __attribute__((packed)) P { char c; int i; };
__kernel void k(__global int *out, __global const int *in) {
    __global struct P *p = (__global struct P *)out;
    p->c = 1;
    p->i = in[5];
    out[4] = p->i;
}
