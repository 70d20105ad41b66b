// pocl 3.1: wrong result: sincos on float, with a vector.
// twin of: pocl7-vector-sin.cl
//@ case 1
//@ buffer out float[2]
//@ run k(out, float2(-1.1754944e-38, -2.0553781e+20)) global 1 local 1
//@ expect out within 4 ulp = _ -0.6121797
__kernel void k(__global float2 *out, float2 a) {
    float2 b = (float2)(0.0f);
    out[0] = sincos(a, &b);
}
