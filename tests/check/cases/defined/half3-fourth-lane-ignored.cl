// Any value may stand in the fourth half of an aligned store of three.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
//@ expect out = 0x3c003c00 0x12343c00 0 0 0 0 0 0
__kernel void k(__global int *out, __global const int *in) {
    vstorea_half3((float3)(in[1]), 0, (__global half *)out);
}
