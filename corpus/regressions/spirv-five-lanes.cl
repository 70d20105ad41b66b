// clang-spirv 23.1: build refused: a narrowed lane of a vector gives a type of five lanes.
//@ case 1
//@ buffer in short[4]
//@ buffer out uchar[4]
//@ run k(in, out) global 1 local 1
//@ expect in = 0
//@ expect out = 0
__kernel void k(__global short4 *in, __global uchar4 *out) {
    out[0] = (uchar4)(in[0].z);
}
