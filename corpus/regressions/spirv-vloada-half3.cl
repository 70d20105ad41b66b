// clang-spirv 23.1: wrong result: vloada_half3 reads from the wrong offset.
//@ case 1
//@ buffer in uint[4] = 0 1 1
//@ buffer out float[4]
//@ run k(in, out) global 1 local 1
//@ expect in = 0 1 1
//@ expect out = 5.9604645e-08 0 0 _
__kernel void k(__global uint *in, __global float3 *out) {
    out[0u] = vloada_half3(1, (__global half *)in);
}
