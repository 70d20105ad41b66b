// pocl 3.1: wrong result: a struct passed by value.
// twin of: pocl7-struct-argument-shared.cl
//@ case 1
//@ buffer out int[2]
//@ run k(uint(1), bytes(00000000), out) global 2 local 2
//@ expect out = 1
struct S { int m; };

__kernel void k(uint a, struct S b, __global int *out) {
    if (a) {
        b.m = b.m + 1u;
        out[get_global_id(0)] = b.m;
    }
}
