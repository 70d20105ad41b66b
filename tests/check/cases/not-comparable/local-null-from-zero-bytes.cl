// not comparable: address-dependent
//@ buffer out int[4]
//@ run k(out) global 1 local 1
__kernel void k(__global int *out) {
    union { ulong bits; __local int *p; } u = {0};
    out[0] = u.p == 0; // here
}
