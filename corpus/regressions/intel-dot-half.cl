// intel 2026.22: build refused: dot of two scalar halves is missing from the library.
//@ case 1
//@ buffer out half[1]
//@ run k(out) global 1 local 1
//@ expect out within 1 ulp = -1
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
__kernel void k(__global half *out) {
    out[0] = dot(1.0h, -1.0h);
}
