// intel 2026.22: wrong result: the top bit of a negated byte.
// twin of: intel-sign-of-negation.cl
//@ case 1
//@ buffer out int[1]
//@ run k(out, uint(128)) global 1 local 1
//@ expect out = -1
__kernel void k(__global int *out, uint a) {
    out[0] = as_char((uchar)-a) >> 8;
}
