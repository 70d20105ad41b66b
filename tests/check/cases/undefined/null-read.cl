// undefined: null-pointer
// A null pointer is followed.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    __global const int *p = in[0] ? in : 0;
    out[0] = *p; // here
}
