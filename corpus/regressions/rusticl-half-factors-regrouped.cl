// rusticl 26.2: wrong result: two constant half factors are multiplied first, and overflow.
//@ case 1
//@ buffer out float[1]
//@ run k(out, half(0)) global 1 local 1
//@ expect out = 0
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
__kernel void k(__global float *out, half a) {
    out[0] = a * 4096.0h * 2048.0h;
}
