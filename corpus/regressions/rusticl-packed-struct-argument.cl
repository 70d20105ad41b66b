// rusticl 22.3: wrong result: a packed struct within a struct argument.
//@ case 1
//@ buffer out uint[1]
//@ run k(bytes(26bb1d1e02f79da2a2de), out) global 1 local 1
//@ expect out = 4144111133
struct S { ulong m; } __attribute__((packed));
struct T { ushort m; struct S m2; };

__kernel void k(struct T a, __global uint *out) {
    out[0] = a.m2.m;
}
