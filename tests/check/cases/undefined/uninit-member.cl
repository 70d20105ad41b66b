// undefined: uninitialised-private
// A member without a value survives a call.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
struct S { int a, b; };
struct S make(int a) { struct S s; s.a = a; return s; }
__kernel void k(__global int *out, __global const int *in) {
    struct S s = make(in[1]);
    out[0] = s.b; // here
}
