// clang-spirv 23.1: crash: a union of bytes and a vector cannot be legalised.
//@ case 1
//@ buffer out uint[8]
//@ run k(out, uint(0)) global 1 local 1
//@ expect out = 0
union S { uchar m[32]; uint8 m2; };

__kernel void k(__global uint8 *out, uint a) {
    union S b = {{a}};
    out[0] = b.m2;
}
