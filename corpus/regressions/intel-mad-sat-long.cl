// intel 2026.22: wrong result: mad_sat on 64-bit integers.
//@ case 1
//@ buffer out long[1]
//@ run k(out) global 1 local 1
//@ expect out = -9223372036854775808
__kernel void k(__global long *out) {
    out[0] = mad_sat(1L, -0x7fffffffffffffffL - 1, -1L);
}
