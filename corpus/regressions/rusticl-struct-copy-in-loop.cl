// rusticl 22.3: wrong result: a struct copied and changed in a loop.
//@ case 1
//@ buffer in uchar[4]
//@ buffer out uchar[4]
//@ run k(in, out) global 1 local 1
//@ expect in = 0
//@ expect out = 0 _ 1
struct S { uchar m; ushort m2; };

__kernel void k(__global struct S *in, __global struct S *out) {
    for (int i = 0; i < 2; i++) {
        struct S a = in[0];
        a.m2 = 1;
        out[0] = a;
    }
}
