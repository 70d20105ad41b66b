// clang-spirv 23.1: wrong result: convert_uchar_sat of the uchar 128 is not 128.
//@ case 1
//@ buffer out uint[1]
//@ run k(out) global 1 local 1
//@ expect out = 128
__kernel void k(__global uint *out) {
    out[0] = convert_uchar_sat((uchar)128);
}
