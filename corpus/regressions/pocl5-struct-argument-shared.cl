// pocl 5.0: wrong result: work-items share their copy of a struct passed by value.
//@ case 1
//@ buffer out int[2]
//@ run k(uint(1), bytes(000000), out) global 2 local 2
//@ expect out = 1
struct S { char m[3]; };

__kernel void k(uint a, struct S b, __global int *out) {
    b.m[a] = b.m[1] + 1;
    out[get_global_id(0)] = b.m[1];
}
