// undefined: strict-aliasing
//@ buffer out half[1]
//@ run k(out) global 1
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void k(global half *out) {
    half value = 1;
    out[0] = *(short *)&value; // here
}
