// oclgrind 21.10: wrong result: bitselect on float.
//@ case 1
//@ buffer in float[4] = 1 1 6 0
//@ buffer out float[4]
//@ run k(in, out, float3(2, 2, 2)) global 1 local 1
//@ expect in = 1 1 6 0
//@ expect out = 1 1 1.7632415e-38 _
__kernel void k(__global float3 *in, __global float3 *out, float3 a) {
    out[0] = bitselect(in[0], (float3)(0.0f), a);
}
