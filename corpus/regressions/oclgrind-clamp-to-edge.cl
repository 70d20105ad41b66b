// oclgrind 21.10: wrong result: an image read at INT_MAX with clamp to edge.
//@ case 1
//@ image in 1x3 rgba float = 0 0 0 3 4 5 0 0 0
//@ buffer out float[4]
//@ run k(in, out, int2(-992, 2147483647)) global 1 local 1
//@ expect in = 0 0 0 3 4 5 0 0 0
//@ expect out = 0
__kernel void k(__read_only image2d_t in, __global float4 *out, int2 a) {
    out[0] = read_imagef(in, CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST, a);
}
