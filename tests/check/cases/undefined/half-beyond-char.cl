// undefined: float-to-int-range
//@ buffer out half[1] = 128
//@ run k(out) global 1
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void k(global half *out) {
    out[0] = (char)out[0]; // here
}
