// intel 2026.22: wrong result: the top bit of a negated INT_MIN is lost.
//@ case 1
//@ buffer out uint[1]
//@ run k(out, uint(2147483648)) global 1 local 1
//@ expect out = 0
__kernel void k(__global uint *out, uint a) {
    out[0] = 1u - (-a >> 31u);
}
