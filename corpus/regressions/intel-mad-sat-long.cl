// intel 2026.22: wrong result: mad_sat on 64-bit integers.
//@ case 1
//@ buffer out int[1]
//@ run k(out) global 1 local 1
//@ expect out = 0
__kernel void k(__global int *out) {
    out[0] = mad_sat(1L, -0x7fffffffffffffffL - 1, -1L);
}
