// undefined: image-sampler
// Only as written.
//@ image picture 2x2 r int
//@ buffer out int[1]
//@ run k(picture, out) global 1 local 1
__kernel void k(__read_only image2d_t picture, __global int *out) {
    sampler_t s = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST | 256;
    out[0] = read_imagei(picture, s, (int2)(0)).x; // here
}
