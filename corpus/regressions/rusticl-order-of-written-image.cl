// rusticl 26.2: wrong result: get_image_channel_order of a write-only image gives another image's.
//@ case 1
//@ image in 1x1 rgba snorm_int16
//@ buffer out int[1]
//@ image in2 1x1 rg half
//@ run k(in, out, in2) global 1 local 1
//@ expect in = 0
//@ expect out = 4277
//@ expect in2 = 0
__kernel void k(__write_only image2d_t in, __global int *out, __read_only image2d_t in2) {
    out[0] = get_image_channel_order(in);
}
