// defined: a pointer may rest just past its array
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
//@ expect out = 28 8 1 0 1 8 4 0
__kernel void k(__global int *out, __global const int *in) {
    int sum = 0;
    __global const int *p = in, *end = in + 8;
    while (p != end) sum += *p++;
    out[0] = sum; out[1] = end - in; out[2] = p > in; out[3] = p == 0;
    out[4] = (in + 8)[-7];
    out[5] = (size_t)(in + 2) - (size_t)in;
    out[6] = (size_t)(in + 1) % 16;
}
