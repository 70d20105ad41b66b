// undefined: restrict
// A restrict variable has a rival.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    __global int *restrict p = out;
    *p = 1;
    out[1] = out[in[0]]; // here
}
