// not comparable: address-dependent
// The bits of a pointer.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    union { __global int *p; ulong bits; } u;
    u.p = out;
    out[0] = u.bits; // here
}
