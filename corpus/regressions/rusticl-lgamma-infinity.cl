// rusticl 22.3: wrong result: lgamma(-INFINITY) is negative.
//@ case 1
//@ buffer out float[1]
//@ run k(out) global 1 local 1
//@ expect out = inf
__kernel void k(__global float *out) {
    out[0] = lgamma(-INFINITY);
}
