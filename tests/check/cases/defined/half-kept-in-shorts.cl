// defined: vstore_half may stand for a half or a short
//@ buffer out half[2]
//@ run k(out) global 1
//@ expect out = 1.5 15872
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void k(global half *out) {
    ushort bits;
    half value;
    vstore_half(1.5f, 0, (half *)&bits);
    vstore_half(1.5f, 0, &value);
    out[0] = value;
    out[1] = bits;
}
