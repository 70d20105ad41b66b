// rusticl 22.3: wrong result: mad_sat on 64-bit integers.
//@ case 1
//@ buffer out int[1]
//@ run k(out) global 1 local 1
//@ expect out = 1
__kernel void k(__global int *out) {
    out[0] = mad_sat(0L, -1L, 1L);
}
