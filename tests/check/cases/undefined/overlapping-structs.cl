// undefined: overlapping-copy
// A struct is assigned from one that partly overlaps it.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
struct S { int a, b; };
__kernel void k(__global int *out, __global const int *in) {
    *(__global struct S *)out = *(__global struct S *)(out + in[1]); // here
}
