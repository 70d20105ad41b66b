// clang-spirv 23.1: wrong result: a program-scope pointer into a table has the wrong offset.
//@ case 1
//@ options -cl-std=CL3.0
//@ buffer out int[1]
//@ run k(out) global 1 local 1
//@ expect out = -1
__global int table[2] = {1, -1};
__global int *__global table2 = &table[1];

__kernel void k(__global int *out) {
    out[0] = table2[0];
}
