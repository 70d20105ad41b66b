// undefined: uninitialised-global
//@ buffer in int[2] noinit
//@ buffer out int[2]
//@ run k(in, out) global 1 local 1
struct Pair { int a, b; };
__kernel void k(__global struct Pair *in, __global struct Pair *out) {
    *out = *in; // here
}
