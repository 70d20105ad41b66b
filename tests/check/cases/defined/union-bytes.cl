// defined: the bytes of a union may be set one by one
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
//@ expect out = 67305985 513 0 0 0 0 0 0
__kernel void k(__global int *out, __global const int *in) {
    union { uchar b[4]; uint u; ushort2 h; } u;
    for (int i = 0; i < 4; i++) u.b[i] = in[i + 1];
    out[0] = u.u;
    out[1] = u.h.x;
}
