// rusticl 26.2: wrong result: rsqrt of a half is off by more than 1 ulp.
//@ case 1
//@ buffer in half[8] = 0 0 0 0 0 0 0 8.684e-05
//@ buffer out half[8]
//@ run k(in, out) global 1 local 1
//@ expect in = 0 0 0 0 0 0 0 8.684e-05
//@ expect out within 1 ulp = inf inf inf inf inf inf inf 107.3
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
__kernel void k(__global half8 *in, __global half8 *out) {
    out[0] = rsqrt(in[0]);
}
