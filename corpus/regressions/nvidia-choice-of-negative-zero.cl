// nvidia 580.178: wrong result: a choice between a negative value and 0 gives -0.
//@ case 1
//@ buffer out float[1]
//@ run k(out, float(-0.0)) global 1 local 1
//@ expect out = 0
__kernel void k(__global float *out, float a) {
    out[0] = a < 0.0f ? a : 0.0f;
}
