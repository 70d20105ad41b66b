// undefined: strict-aliasing
// The variable holds both structs, but not at one place.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
struct A { int x; };
struct B { int y; };
struct Both { struct A a; struct B b; };
__kernel void k(__global int *out, __global const int *in) {
    struct Both both = {{1}, {2}};
    ((struct B *)&both.a)->y = 5; // here
    out[0] = both.a.x;
}
