// clang-spirv 23.1: crash: G_BITREVERSE of one bit cannot be legalised.
//@ case 1
//@ buffer out int[1]
//@ run k(out, int(0)) global 1 local 1
//@ expect out = 0
__kernel void k(__global int *out, int a) {
    out[0] = (1 == a) | (((1 == a) * 9 < 2) ^ 1);
}
