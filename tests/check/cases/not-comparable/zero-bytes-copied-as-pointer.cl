// not comparable: address-dependent
//@ buffer out int[4]
//@ run k(out) global 1 local 1
__kernel void k(__global int *out) {
    union { long bits; struct Holder { __local int *p; } s; } u = {0};
    struct Holder copy = u.s;
    out[0] = copy.p == 0; // here
}
