// defined: a loop over bytes copies padding and pointers too
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
//@ expect out = 1 2 0 0 0 0 0 0
struct S { char c; global const int *p; };
__kernel void k(__global int *out, __global const int *in) {
    struct S a = {in[1], in + 2}, b;
    for (uint i = 0; i < sizeof a; i++) ((uchar *)&b)[i] = ((uchar *)&a)[i];
    out[0] = b.c;
    out[1] = *b.p;
}
