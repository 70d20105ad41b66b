// undefined: out-of-bounds-pointer
// A loop steps below the first element.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    for (__global int *p = out + 7; p >= out; p--) *p = in[1]; // here
}
