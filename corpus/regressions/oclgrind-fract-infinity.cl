// oclgrind 21.10: wrong result: fract of infinity.
//@ case 1
//@ buffer in float[16] = 1.4601039 3.1415927 0.060994707 inf 0 0 0 0 0 0 0 0 0 0 0 0
//@ buffer out float[16]
//@ run k(in, out) global 1 local 1
//@ expect in = 1.4601039 3.1415927 0.060994707 inf 0 0 0 0 0 0 0 0 0 0 0 0
//@ expect out = 0.46010387 0.14159274 0.060994707 0 0 0 0 0 0 0 0 0 0 0 0 0
__kernel void k(__global float16 *in, __global float16 *out) {
    float16 a = (float16)(0.0f);
    out[0] = fract(in[0], &a);
}
