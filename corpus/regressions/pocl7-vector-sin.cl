// pocl 7.1: wrong result: sin of a vector with a huge and a tiny lane.
//@ case 1
//@ buffer out float[4]
//@ run k(out, float4(-1.3189007, -5.9436402e-09, 7.8874555e+18, 0.29049033)) global 1 local 1
//@ expect out within 4 ulp = -0.9684417 -5.9436402e-09 0.2251641 0.28642204
__kernel void k(__global float4 *out, float4 a) {
    out[0] = sin(a);
}
