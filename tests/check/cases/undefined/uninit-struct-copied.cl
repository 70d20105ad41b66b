// undefined: uninitialised-private
// No part of the struct has a value when it is copied.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
struct Pair { int a, b; };
__kernel void k(__global int *out, __global const int *in) {
    struct Pair first;
    struct Pair second = first; // here
    second.a = in[1];
    out[0] = second.a;
}
