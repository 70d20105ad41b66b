// intel 2026.22: wrong result: the complement of a maximum is lost, with AVX-512.
//@ case 1
//@ buffer out uint[1]
//@ run k(out, uint(0), uint(0)) global 1 local 1
//@ expect out = 4294967295
__kernel void k(__global uint *out, uint a, uint b) {
    out[0] = ~max(a, b);
}
