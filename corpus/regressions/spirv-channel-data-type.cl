// clang-spirv 23.1: wrong result: get_image_channel_data_type gives SPIR-V's number, not OpenCL's.
//@ case 1
//@ image in 1x1 rgba ushort
//@ buffer out int[1]
//@ run k(in, out) global 1 local 1
//@ expect in = 0
//@ expect out = 4315
__kernel void k(__write_only image2d_t in, __global int *out) {
    out[0] = get_image_channel_data_type(in);
}
