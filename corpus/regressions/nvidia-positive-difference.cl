// nvidia 580.178: wrong result: a difference that is taken only if positive is chosen when it is negative and would overflow.
//@ case 1
//@ buffer in int[1] = -3
//@ buffer out int[1]
//@ run k(in, out, int(2147483646), int(0)) global 1 local 1
//@ expect in = -3
//@ expect out = 0
__kernel void k(__global int *in, __global int *out, int a, int b) {
    out[0] = a < in[b] ? in[b] - a : 0;
}
