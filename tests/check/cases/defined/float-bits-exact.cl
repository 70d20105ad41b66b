// defined: exact floats have bits, and halves may be kept in shorts
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
//@ expect out = 1077936128 15360 3 0 0 0 0 0
__kernel void k(__global int *out, __global const int *in) {
    out[0] = as_int((float)in[1] + in[2]);
    ushort h[2];
    vstore_half2((float2)(in[1], in[3]), 0, (half *)h);
    out[1] = h[0];
    out[2] = vload_half(1, (half *)h);
}
