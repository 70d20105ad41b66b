// undefined: uninitialised-private
// No part of the union has a value when it is passed.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
union Word { int i; float f; };
int ignore(union Word word) { return 1; }
__kernel void k(__global int *out, __global const int *in) {
    union Word word;
    out[0] = ignore(word); // here
}
