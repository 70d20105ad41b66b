// clang-spirv 23.1: wrong result: one lane of vloada_half3.
// twin of: spirv-vloada-half3.cl
//@ case 1
//@ buffer in ushort[12] = 0 0 0 0 0 0 0 0 0 9 10 11
//@ buffer out int[1]
//@ run k(in, out) global 1 local 1
//@ expect in = 0 0 0 0 0 0 0 0 0 9 10 11
//@ expect out = 890241024
__kernel void k(__global ushort *in, __global int3 *out) {
    ((__global float *)out)[0] = vloada_half3(2, (__global half *)in).y;
}
