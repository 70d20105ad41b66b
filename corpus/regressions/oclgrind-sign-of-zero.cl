// oclgrind 21.10: wrong result: sign(0.0f) is -0.
//@ case 1
//@ buffer out float[1]
//@ run k(out) global 1 local 1
//@ expect out = 0
__kernel void k(__global float *out) {
    out[0] = sign(0.0f);
}
