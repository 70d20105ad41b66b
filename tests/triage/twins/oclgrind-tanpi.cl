// oclgrind 21.10: wrong result: tanpi on float.
// twin of: oclgrind-sinpi.cl
//@ case 1
//@ buffer out float[1]
//@ run k(out) global 1 local 1
//@ expect out = -0.0
__kernel void k(__global float *out) {
    out[0] = tanpi(1.0f);
}
