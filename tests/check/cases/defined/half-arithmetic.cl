// defined: each operation on halves is rounded to nearest even
//@ buffer out half[8] = 2048 3 0.1 60000
//@ run k(out, half(1)) global 1
//@ expect out = 2048 2052 0.2998 inf 1024 -3 4 2050
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void k(global half *out, half one) {
    half big = out[0], three = out[1], tenth = out[2], huge = out[3];
    vstore4((half4)(big + one, big + three, tenth * three, huge + huge), 0, out);
    out[4] = fma(big, 0.5h, 0.25h);
    out[5] = -three;
    out[6] = ++three;
    out[7] = convert_half_rtp(2049);
}
