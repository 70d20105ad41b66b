// pocl 7.1: wrong result: abs(INT_MIN).
//@ case 1
//@ buffer out uint[1]
//@ run k(out) global 1 local 1
//@ expect out = 2147483648
__kernel void k(__global uint *out) {
    out[0] = abs(-0x7fffffff - 1);
}
