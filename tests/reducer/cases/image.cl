// An image, an offset, and enough work to be slow.
//@ image source 8x8 rgba int readonly = iota
//@ buffer out int[4096]
//@ run blur(out, source) global 2048 offset 16
__constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

__kernel void blur(__global int *out, __read_only image2d_t source) {
    int sum = 0;
    for (int x = 0; x < 3; x++)
        sum += read_imagei(source, nearest, (int2)(x, 1)).y;
    out[get_global_id(0)] = sum;
}
