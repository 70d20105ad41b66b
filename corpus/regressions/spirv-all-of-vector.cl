// clang-spirv 23.1: wrong result: all is true for a vector whose top bits are clear.
//@ case 1
//@ buffer out int[2]
//@ run k(out) global 1 local 1
//@ expect out = 0
__kernel void k(__global int *out) {
    out[0] = all((int2)(1));
}
