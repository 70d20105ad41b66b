// not comparable: address-dependent
// An int4 may or may not lie on 32 bytes.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    int4 v = in[1];
    size_t address = (size_t)&v;
    out[0] = address % 32; // here
}
