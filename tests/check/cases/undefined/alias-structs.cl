// undefined: strict-aliasing
// Two structs of one shape are still two types.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
struct A { int x; };
struct B { int x; };
__kernel void k(__global int *out, __global const int *in) {
    ((__global struct A *)out)->x = in[1];
    out[1] = ((__global struct B *)out)->x; // here
}
