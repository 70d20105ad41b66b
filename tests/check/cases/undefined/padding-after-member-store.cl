// undefined: uninitialised-padding
// A store to a member may change the padding.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
struct S { char c; int i; };
__kernel void k(__global int *out, __global const int *in) {
    ((__global struct S *)out)->c = 1;
    out[4] = ((__global uchar *)out)[in[2]]; // here
}
