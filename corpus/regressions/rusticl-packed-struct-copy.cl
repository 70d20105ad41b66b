// rusticl 26.2: wrong result: a volatile member of a packed struct is read from the wrong offset.
//@ case 1
//@ buffer in uchar[16] = 0 1 2 3 0 0 0 0 0 0 0 0 0 0 0
//@ buffer out int[1]
//@ run k(in, out) global 1 local 1
//@ expect in = 0 1 2 3 0 0 0 0 0 0 0 0 0 0 0
//@ expect out = 197121
struct S { char m; volatile int m2; } __attribute__((packed));
struct T { struct S m[2]; int m2[1]; };

__kernel void k(__global struct T *in, __global int *out) {
    __local struct T tile;
    tile = in[0u];
    out[0] = tile.m[0].m2;
}
