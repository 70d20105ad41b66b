// Convolves an image with a square filter.
__constant sampler_t edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

__kernel void convolve(read_only image2d_t source, write_only image2d_t target, __constant float *weights, int radius) {
    int2 here = {get_global_id(0), get_global_id(1)};
    if (any(here >= get_image_dim(target))) return;
    float4 sum = 0;
    int tap = 0;
    for (int dy = -radius; dy <= radius; dy++)
        for (int dx = -radius; dx <= radius; dx++)
            sum += weights[tap++] * read_imagef(source, edge, here + (int2)(dx, dy));
    write_imagef(target, here, sum);
}
