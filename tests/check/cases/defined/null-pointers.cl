// A constant 0 or an initialiser gives a null pointer in any memory, and any zero does in global memory.
//@ buffer out int[4]
//@ run k(out) global 1 local 1
//@ expect out = 1 1 1 0
__kernel void k(__global int *out) {
    struct { int a; __local int *p; } s = {1}, t = s;
    out[0] = (__global int *)(size_t)out[3] == 0;
    out[1] = (__local int *)(1 - 1) == 0;
    out[2] = t.p == 0;
}
