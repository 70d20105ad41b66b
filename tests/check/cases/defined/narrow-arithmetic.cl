// defined: small types are promoted, and wrap when stored
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
//@ expect out = -128 0 65535 -1 1 -3 -1 1
__kernel void k(__global int *out, __global const int *in) {
    char c = 127; c++;
    uchar u = 255; u += in[1];
    ushort s = in[0]; s--;
    bool b = in[2];
    out[0] = c; out[1] = u; out[2] = s; out[3] = (short)s; out[4] = b;
    out[5] = -in[7] / 2; out[6] = -in[7] % 2; out[7] = -1 > (uint)in[1];
}
