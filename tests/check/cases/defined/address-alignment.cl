// defined: the low bits of an address follow from its type's alignment
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
//@ expect out = 0 4 0 0 0 0 0 0
__kernel void k(__global int *out, __global const int *in) {
    int4 v = in[1];
    size_t address = (size_t)&v, next = (size_t)((int *)&v + 1);
    out[0] = address & 15;
    out[1] = next - address;
}
