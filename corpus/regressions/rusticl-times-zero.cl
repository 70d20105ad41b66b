// rusticl 22.3: wrong result: a negative number times zero is +0.
//@ case 1
//@ buffer out float[1]
//@ run k(out, int(-1)) global 1 local 1
//@ expect out = -0.0
__kernel void k(__global float *out, int a) {
    out[0] = a * 0.0f;
}
