// nvidia 580.178: wrong result: abs of the least int is converted to float as a negative number.
//@ case 1
//@ buffer out float[1]
//@ run k(out, int(-2147483648)) global 1 local 1
//@ expect out = 2.1474836e+09
__kernel void k(__global float *out, int a) {
    out[0] = abs(a);
}
