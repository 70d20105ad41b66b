// defined: vload_half may not flush a denormal (6.1.1.1)
//@ buffer out half[1] = 0x1p-20
//@ run k(out) global 1
//@ expect out = 1
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void k(global half *out) {
    out[0] = vload_half(0, out) > 0;
}
