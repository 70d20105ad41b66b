// nvidia 580.178: wrong result: lgamma_r stores 0, not 1, for a positive result.
//@ case 1
//@ buffer out int[1]
//@ run k(out) global 1 local 1
//@ expect out = 1
__kernel void k(__global int *out) {
    int a = 0;
    lgamma_r(1.0f, &a);
    out[0] = a;
}
