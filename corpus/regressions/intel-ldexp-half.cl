// intel 2026.22: build refused: ldexp of a half vector and a scalar is missing from the library.
//@ case 1
//@ buffer out half[2]
//@ run k(out) global 1 local 1
//@ expect out = 2
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
__kernel void k(__global half2 *out) {
    out[0] = ldexp((half2)(1.0h), 1);
}
