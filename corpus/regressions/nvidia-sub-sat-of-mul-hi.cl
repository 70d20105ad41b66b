// nvidia 580.178: wrong result: sub_sat of a mul_hi gives 0.
//@ case 1
//@ buffer out uint[1]
//@ run k(out, uint(256), int(0)) global 1 local 1
//@ expect out = 1
__kernel void k(__global uint *out, uint a, int b) {
    out[0] = sub_sat(mul_hi(0x153b804u, a), (uint)b);
}
