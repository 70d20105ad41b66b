// undefined: strict-aliasing
// An int object is written through a float pointer, then read as int.
//@ case 1
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    out[0] = 1;
    ((__global float *)out)[in[0]] = 2.0f;
    out[1] = out[0]; // here
}
