// clang-spirv 23.1: crash: all or any of a scalar.
//@ case 1
//@ buffer out int[1]
//@ run k(out) global 1 local 1
//@ expect out = 0
__kernel void k(__global int *out) {
    out[0] = all(1);
}
