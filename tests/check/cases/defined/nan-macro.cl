// defined: NAN is a NaN, whatever its bits
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
//@ expect out = 1 0 2 0 0 0 0 0
__kernel void k(__global int *out, __global const int *in) {
    out[0] = isnan(NAN);
    out[1] = NAN < in[1];
    out[2] = fmax(NAN, 2.0f);
}
