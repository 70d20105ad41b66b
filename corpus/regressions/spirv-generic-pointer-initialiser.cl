// clang-spirv 23.1: build refused: a generic pointer at program scope gets an initialiser of the wrong type.
//@ case 1
//@ options -cl-std=CL3.0
//@ run k() global 1 local 1
__global int table[1];
int *__global table2[2] = {(int *)0, table};

__kernel void k(void) {}
