// clang-spirv 23.1: build refused: a rounded conversion from float to float.
// twin of: spirv-conversion-of-same-width.cl
//@ case 1
//@ buffer out int[1]
//@ run k(out) global 1 local 1
//@ expect out = 1
__kernel void k(__global int *out) {
    out[0] = convert_float_rtn(1.0f);
}
