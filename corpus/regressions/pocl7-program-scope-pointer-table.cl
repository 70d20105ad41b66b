// pocl 7.1: crash: a program-scope array of pointers, initialised with the address of another variable.
//@ case 1
//@ options -cl-std=CL3.0
//@ buffer out uint[1]
//@ run k(out) global 1 local 1
//@ expect out = 0
__global uint table[1];
__global uint *__global table2[2] = {(__global uint *)0, table};

__kernel void k(__global uint *out) {
    out[0] = table2[1][0];
}
