// nvidia 580.178: wrong result: the maximum of a short and 0 tests as zero when it is not.
//@ case 1
//@ buffer out int[1]
//@ run k(out, short(1)) global 1 local 1
//@ expect out = 0
__kernel void k(__global int *out, short a) {
    out[0] = max(a, (short)0) ? 0 : 1;
}
