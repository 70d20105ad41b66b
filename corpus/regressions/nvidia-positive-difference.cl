// nvidia 580.178: wrong result: a difference that is taken only if positive is chosen when it is negative and would overflow.
//@ case 1
//@ buffer out int[1]
//@ run k(out, int(2), int(-2147483647)) global 1 local 1
//@ expect out = 0
__kernel void k(__global int *out, int a, int b) {
    out[0] = a < b ? b - a : 0;
}
