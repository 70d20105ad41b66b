// not-comparable: float-comparison
//@ buffer out half[2] = 2048 1
//@ run k(out) global 1
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void k(global half *out) {
    // "Relative Error as ULPs" lets a device compute halves as floats.
    out[0] = out[0] + out[1] == out[0]; // here
}
