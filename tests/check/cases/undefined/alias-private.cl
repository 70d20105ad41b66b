// undefined: strict-aliasing
// A float variable is read as an int.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    float f = in[1];
    out[0] = *(int *)&f; // here
}
