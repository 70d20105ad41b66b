// defined: what a list leaves out is zero
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
//@ expect out = 1 0 0 2 0 3 1 5
struct S { int a[3]; int2 v; int *p; };
__constant int table[2][2] = {{1, 2}, {3}};
__kernel void k(__global int *out, __global const int *in) {
    struct S s = {{in[1]}};
    int m[2][2] = {{2}};
    out[0] = s.a[0]; out[1] = s.a[2]; out[2] = s.v.y;
    out[3] = m[0][0]; out[4] = m[1][1] + table[1][in[1]]; out[5] = table[in[1]][0];
    out[6] = !s.p;
    out[7] = ((int[]){4, 5})[in[1]];
}
