// unsupported: memory-limit
// More memory than the checker may use.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    int a[1 << 28]; // here
    a[in[1]] = 1;
    out[0] = a[in[1]];
}
