// defined: a pointer to a first member leads back to its struct
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
//@ expect out = 2 0 0 0 0 0 0 0
struct S { int a, b; };
__kernel void k(__global int *out, __global const int *in) {
    struct S s = {in[1], in[2]};
    int *p = &s.a;
    out[0] = ((struct S *)p)->b;
}
