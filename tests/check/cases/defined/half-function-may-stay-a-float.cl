// defined: the inner result may reach the outer call rounded or not
//@ buffer out half[3] = 5 5 5
//@ run k(out) global 1
//@ expect out = 3.5 3.502 1.5
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void k(global half *out) {
    half inner = fma(out[0], 0.5h, -0.9995h);
    out[0] = out[1] = fma(3.0h, inner, -1.0h);
    out[2] = inner;
}
