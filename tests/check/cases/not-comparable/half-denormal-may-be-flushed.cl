// not-comparable: float-comparison
//@ buffer out half[1] = 0x1p-20
//@ run k(out) global 1
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void k(global half *out) {
    out[0] = out[0] > 0; // here
}
