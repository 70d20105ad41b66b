// fails:
// A box is written at an origin of a 3D image and of an array, with default and with padded pitches.
//@ host box uint[256] = iota
//@ image volume 5x4x3 rgba uint readonly = 7
//@ image layers 5x4x3 array rgba uint readonly = 7
//@ buffer seen uint[8]
//@ buffer pixels uint[8]
//@ write box to volume at (2, 1, 1) size 3x2x2
//@ write box pitch (64, 192) to layers at (2, 1, 1) size 3x2x2
//@ copy volume at (3, 2, 2) to seen size 1x1x1
//@ copy layers at (3, 2, 2) to seen at 16 size 1x1x1
//@ expect seen = 40 41 42 43 68 69 70 71
//@ run look(pixels, volume, layers) global 4
//@ expect pixels = 7 36 40 44 7 64 68 72
__kernel void look(__global uint *out, __read_only image3d_t volume, __read_only image2d_array_t layers) {
    int i = get_global_id(0);
    out[i] = read_imageui(volume, CLK_ADDRESS_NONE | CLK_FILTER_NEAREST, (int4)(1 + i, 2, 2, 0)).x;
    out[4 + i] = read_imageui(layers, (int4)(1 + i, 2, 2, 0)).x;
}
