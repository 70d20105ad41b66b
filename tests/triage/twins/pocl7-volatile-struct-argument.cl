// pocl 7.1: wrong result: a volatile member of a struct argument is shared by work-items.
// twin of: pocl7-struct-argument-shared.cl
//@ case 1
//@ buffer out uint[2]
//@ run k(bytes(00), out) global 2 local 2
//@ expect out = 1
struct S { volatile uchar m; };

__kernel void k(struct S a, __global uint *out) {
    a.m = a.m + 1;
    out[get_global_id(0)] = a.m;
}
