// undefined: image-sampler
// The samplers of one image disagree on normalised coordinates.
//@ buffer out float[1]
//@ image picture 2x1 r float readonly
//@ run k(out, picture, sampler(normalized)) global 1 local 1
__kernel void k(__global float *out, __read_only image2d_t picture, sampler_t normalised) {
    const sampler_t plain = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;
    out[0] = read_imagef(picture, plain, (int2)(0, 0)).x;
    out[0] += read_imagef(picture, normalised, (float2)(0.25f, 0.5f)).x; // here
}
