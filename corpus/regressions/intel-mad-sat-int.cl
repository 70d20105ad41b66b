// intel 2026.22: wrong result: mad_sat on 32-bit integers.
//@ case 1
//@ buffer in int[8] = 0 -2 0 0 0 0 0
//@ buffer out int[8]
//@ run k(in, out) global 8 local 8
//@ expect in = 0 -2 0 0 0 0 0
//@ expect out = 1 -1 1 1 1 1 1
__kernel void k(__global int *in, __global int *out) {
    out[get_global_id(0)] = mad_sat(1, 1, in[get_global_id(0)]);
}
