// clang-spirv 23.1: build refused: a table of pointers gets an initialiser of the wrong type.
//@ case 1
//@ options -cl-std=CL3.0
//@ run k() global 1 local 1
__global uint table[1];
__global uint *__global table2[2] = {(__global uint *)0, table};

__kernel void k(void) {}
