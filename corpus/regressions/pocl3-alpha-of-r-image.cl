// pocl 3.1: wrong result: read_imagei on an image of one channel.
//@ case 1
//@ image in 1x1 r char
//@ buffer out int[4]
//@ run k(in, out) global 1 local 1
//@ expect in = 0
//@ expect out = 0 0 0 1
__kernel void k(__read_only image2d_t in, __global int4 *out) {
    out[0] = read_imagei(in, CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_MIRRORED_REPEAT | CLK_FILTER_NEAREST, (float2)(0.0f));
}
