// intel 2026.22: crash: work_group_broadcast of a half.
//@ case 1
//@ options -cl-std=CL3.0
//@ buffer out half[2]
//@ run k(out) global 2 local 2
//@ expect out = 1
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
__kernel void k(__global half *out) {
    out[get_global_id(0)] = work_group_broadcast(1.0h, 1);
}
