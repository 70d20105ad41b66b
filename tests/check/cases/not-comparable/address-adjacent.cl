// not comparable: address-dependent
// One array may begin where another ends.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    int a[2], b[2];
    out[0] = a + 2 == b; // here
}
