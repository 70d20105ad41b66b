// intel 2026.22: wrong result: pown(1, 0) on vectors is not 1.
//@ case 1
//@ buffer out float[16]
//@ buffer in float[16] = 0 0 0 0 0 0 0 0 1 1 1 1
//@ buffer in2 int[16]
//@ run k(out, in, in2) global 1 local 1
//@ expect out = 1
//@ expect in = 0 0 0 0 0 0 0 0 1 1 1 1
//@ expect in2 = 0
__kernel void k(__global float16 *out, __global float16 *in, __global int16 *in2) {
    out[0] = pown(in[0], in2[0]);
}
