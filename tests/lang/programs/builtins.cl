// Overloads that convert their arguments, constants from the header, samplers and events.
//@ image picture 2x1 rgba uchar readonly = 1 2 3 4 5 6 7 8
//@ buffer halves half[2] = 1.5 -0.25
//@ buffer out float[12]
//@ run k(picture, sampler(clamp), halves, out) global 1 local 1
//@ expect out = 5 2 8 inf nan 255 -0.25 3 2 -1 2147483648 1
const sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
__kernel void k(__read_only image2d_t picture, sampler_t given, __global const half *halves, __global float *out) {
    __local float staged[1];
    const sampler_t own = CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;
    out[0] = read_imageui(picture, nearest, (int2)(9, 0)).x;
    out[1] = read_imageui(picture, given, (int2)(0, 0)).y;
    out[2] = read_imageui(picture, own, (int2)(1, 0)).w;
    out[3] = INFINITY;
    out[4] = NAN;
    out[5] = convert_uchar_sat_rte(300.0f);
    out[6] = vload_half(1, halves);
    short narrow = 3;
    out[7] = max(narrow, (short)2);
    out[8] = copysign((float2)(2.0f), 1.0f).y + clamp((float4)(0.0f), 0, 1).x;
    out[9] = ((int4)(1) == (int4)true * -1).x * (((int4)(true)).x);
    out[10] = -(float)INT_MIN;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    event_t copied = async_work_group_copy(staged, out + 1, 1, 0);
    wait_group_events(1, &copied);
    out[11] = staged[0] - (float)(CHAR_BIT / 8);
}
