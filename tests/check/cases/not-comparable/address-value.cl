// not comparable: address-dependent
// An address is the device's choice.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    out[0] = (size_t)in >> 4; // here
}
