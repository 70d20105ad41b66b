// clang-spirv 23.1: wrong result: a program-scope pointer to a zero in a table.
// twin of: spirv-pointer-into-table.cl
//@ case 1
//@ options -cl-std=CL3.0
//@ buffer out int[3]
//@ run memset0_8(out) global 1 local 1
//@ expect out = 0
__global int state[4] = {-1};
__global int *__global start = &state[1];

__kernel void memset0_8(__global int *out) {
    out[0] = start[get_global_id(0)];
}
