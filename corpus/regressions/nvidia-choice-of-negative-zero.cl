// nvidia 580.178: wrong result: a choice between a negative value and 0 gives -0.
//@ case 1
//@ buffer out float[1]
//@ run k(out) global 1 local 1
//@ expect out = 0
__kernel void k(__global float *out) {
    out[0] = fmin(0.0f, -0.0f) < 0.0f ? fmin(0.0f, -0.0f) : 0.0f;
}
