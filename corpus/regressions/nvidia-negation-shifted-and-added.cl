// nvidia 580.178: wrong result: a negation before a right shift and an addition is lost.
//@ case 1
//@ buffer out int[1]
//@ run k(out, int(0), int(1)) global 1 local 1
//@ expect out = -1
__kernel void k(__global int *out, int a, int b) {
    out[0] = (-(int)convert_long_sat(b) >> 1) + a;
}
