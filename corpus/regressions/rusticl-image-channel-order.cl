// rusticl 22.3: wrong result: get_image_channel_order beside a read.
//@ case 1
//@ image in 1x1 rgba uint
//@ buffer out uint[4]
//@ buffer out2 int[1]
//@ run k(in, sampler(normalized, repeat, nearest), out, out2, float2(0, 0)) global 1 local 1
//@ expect in = 0
//@ expect out = 0
//@ expect out2 = 4277
__kernel void k(__read_only image2d_t in, sampler_t smp, __global uint4 *out, __global int *out2, float2 a) {
    out[0] = read_imageui(in, smp, a);
    out2[0] = get_image_channel_order(in);
}
