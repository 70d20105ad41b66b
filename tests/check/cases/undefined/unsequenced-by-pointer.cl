// undefined: unsequenced
// Two elements turn out to be one.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    out[2] = out[in[0]]++ + out[0]++; // here
}
