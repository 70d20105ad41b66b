// undefined: unsequenced
// The assignment and the increment both store to i.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    int i = in[1];
    i = i++ + 1; // here
    out[0] = i;
}
