// undefined: out-of-bounds-in-struct
// A round trip through void * does not free a pointer from its array.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
struct Inner { int x; };
struct Outer { struct Inner pair[2], next; };
__kernel void k(__global int *out, __global const int *in) {
    struct Outer outer = {{{1}, {2}}, {3}};
    void *erased = outer.pair;
    struct Inner *p = erased;
    out[0] = p[in[2]].x; // here
}
