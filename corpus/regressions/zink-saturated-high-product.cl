// zink 26.2: wrong result: add_sat of a mul_hi of 64-bit integers.
//@ case 1
//@ buffer out uint[2]
//@ buffer in int[2]
//@ run k(out, uint(0), in) global 2 local 2
//@ expect out = 1
//@ expect in = 0
__kernel void k(__global uint *out, uint a, __global int *in) {
    out[get_global_id(0)] = (ushort)add_sat(mul_hi(in[get_global_id(0)] & 1L, -1L + a), 1L);
}
