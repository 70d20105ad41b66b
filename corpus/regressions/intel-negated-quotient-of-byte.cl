// intel 2026.22: wrong result: the negated quotient of a negated uchar is 0.
//@ case 1
//@ buffer out int[1]
//@ run k(out, int(-128)) global 1 local 1
//@ expect out = -1
__kernel void k(__global int *out, int a) {
    out[0] = -((uchar)-a / 128);
}
