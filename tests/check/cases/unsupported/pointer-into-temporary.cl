// unsupported: unsupported
// The array of a returned struct decays.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
struct S { int a[1]; };
struct S make(int x) { struct S s = {{x}}; return s; }
__kernel void k(__global int *out, __global const int *in) {
    out[0] = *make(in[1]).a; // here
}
