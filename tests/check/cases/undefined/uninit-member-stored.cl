// undefined: uninitialised-private
// A half-set struct goes into the result.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
struct S { int a, b; };
__kernel void k(__global int *out, __global const int *in) {
    struct S s;
    s.a = in[1];
    *(__global struct S *)out = s; // here
}
