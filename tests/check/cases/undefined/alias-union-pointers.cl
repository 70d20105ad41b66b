// undefined: strict-aliasing
// Only the union itself may pun.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    union { int i; float f; } u;
    int *i = &u.i;
    float *f = &u.f;
    *f = in[1];
    out[0] = *i; // here
}
