// clang-spirv 23.1: crash: a store through a program-scope pointer into a table.
// twin of: spirv-pointer-into-table.cl
//@ case 1
//@ options -cl-std=CL3.0
//@ buffer out int[6]
//@ run k() global 1 local 1
//@ run k2(out) global 3 local 1
//@ expect out = 0
__global long table[16] = {1};
__global uint4 table2[8];
__global uint4 *__global table3 = &table2[1];

__kernel void k(void) {}

__kernel void k2(__global int *out) {
    static __global int a[3];
    out[get_global_id(0) + 2] = a[get_global_id(0)];
    a[get_global_id(0)] = 1;
    table3[get_global_id(0)] = (uint4)(1u);
}
