// defined: normalised channels read as -1 to 1, and a write rounds and saturates (8.3.1)
//@ image in 1x1 rg snorm_int8 readonly = -128 127
//@ image picture 1x1 rgba unorm_int8
//@ buffer out float[4]
//@ run k(in, picture, out) global 1
//@ expect out = -1 1 0 1
//@ expect picture = 0 255 64 51
kernel void k(read_only image2d_t in, write_only image2d_t picture, global float4 *out) {
    *out = read_imagef(in, (int2)(0));
    write_imagef(picture, (int2)(0), (float4)(-0.5f, 7.0f, 0.25f, 0.2f));
}
