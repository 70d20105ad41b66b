// nvidia 580.178: wrong result: a choice by two comparisons of a complemented value takes the wrong side.
//@ case 1
//@ buffer in uint[1] = 4294967295
//@ buffer out uint[1]
//@ buffer out2 uint[1]
//@ run k(in, out, out2, uint(0), uint(0)) global 1 local 1
//@ expect in = 4294967295
//@ expect out = 1
//@ expect out2 = 0
__kernel void k(__global uint *in, __global uint *out, __global uint *out2, uint a, uint b) {
    uint c = ~in[0];
    out[0] = c == 0u && a + 1u == (c & 1u) ? b : 1u;
    out2[0] = c;
}
