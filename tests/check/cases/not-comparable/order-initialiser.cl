// not comparable: evaluation-order
// The items of a list have no fixed order.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    int i = in[1];
    int a[2] = {i++, i++}; // here
    out[0] = a[0];
}
