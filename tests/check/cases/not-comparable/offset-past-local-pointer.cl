// not comparable: address-dependent
//@ buffer out int[4]
//@ run k(out) global 1 local 1
__kernel void k(__global int *out) {
    struct { __local int *p[2]; int x; } s;
    out[0] = (size_t)&s.x - (size_t)&s; // here
}
