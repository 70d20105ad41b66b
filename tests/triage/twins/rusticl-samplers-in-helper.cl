// rusticl 26.2: wrong result: two image reads in a helper function.
// twin of: rusticl-image-in-helper.cl
//@ case 1
//@ buffer out uint[1]
//@ image in 1x1 rgba ushort = 1
//@ buffer out2 uint[12]
//@ run k(out, in, out2) global 1 local 1
//@ expect out = 0
//@ expect in = 1
//@ expect out2 = 1 1 1 1 0 0 0 0 0 0 0 0
__local int *f(__local int *tile, __read_only image2d_t a, __global uint4 *p) {
    p[2] = read_imageui(a, CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST, (float2)(2.0f));
    p[0] = read_imageui(a, CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST, (float2)(1.0f));
    return tile + 1;
}

__kernel void k(__global uint *out, __read_only image2d_t in, __global uint4 *out2) {
    __local int tile[2];
    tile[1] = 0;
    out[0] = f(tile, in, out2)[0];
}
