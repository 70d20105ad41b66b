// nvidia 580.178: wrong result: the maximum of three values loses the negation of one of them.
//@ case 1
//@ buffer out int[1]
//@ buffer in int[1]
//@ run k(out, uint(1), int(0), in) global 1 local 1
//@ expect out = 0
//@ expect in = 0
__kernel void k(__global int *out, uint a, int b, __global int *in) {
    out[0] = max(max(in[0], -(int)a), b);
}
