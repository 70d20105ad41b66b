// rusticl 26.2: wrong result: normalize(-0.0f) is +0.
//@ case 1
//@ buffer out float[1]
//@ run k(out, float(-0.0)) global 1 local 1
//@ expect out = -0.0
__kernel void k(__global float *out, float a) {
    out[0] = normalize(a);
}
