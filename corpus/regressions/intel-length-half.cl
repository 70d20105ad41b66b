// intel 2026.22: wrong result: length of a negative scalar half is negative; distance and normalize fail likewise.
//@ case 1
//@ buffer out half[1]
//@ run k(out) global 1 local 1
//@ expect out = 6
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
__kernel void k(__global half *out) {
    out[0] = length(-6.0h);
}
