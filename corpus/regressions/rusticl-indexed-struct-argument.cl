// rusticl 22.3: crash: an array in a struct argument, indexed at run time.
//@ case 1
//@ buffer out ulong[1]
//@ run k(int(0), out, bytes(00000000000000000000000000000000)) global 1 local 1
//@ expect out = 0
struct S { ulong m[2]; };

__kernel void k(int a, __global ulong *out, struct S b) {
    out[0] = b.m[a];
}
