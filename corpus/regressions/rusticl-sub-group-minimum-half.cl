// rusticl 26.2: crash: sub_group_reduce_min of a half.
//@ case 1
//@ options -cl-std=CL3.0
//@ buffer out uint[1]
//@ run k(out) global 1 local 1
//@ expect out = 1
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
__kernel void k(__global uint *out) {
    out[0] = sub_group_reduce_min(1.0h);
}
