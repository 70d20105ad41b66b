// pocl 7.1: wrong result: normalize of a NaN is 0.
//@ case 1
//@ buffer out float[1]
//@ run k(out, float(nan)) global 1 local 1
//@ expect out = nan
__kernel void k(__global float *out, float a) {
    out[0] = normalize(a);
}
