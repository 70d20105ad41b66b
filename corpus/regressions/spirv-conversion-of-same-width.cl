// clang-spirv 23.1: build refused: a conversion between types of one width gives an invalid module.
//@ case 1
//@ buffer out uint[1]
//@ run k(out) global 1 local 1
//@ expect out = 1
__kernel void k(__global uint *out) {
    out[0] = convert_uint(1);
}
