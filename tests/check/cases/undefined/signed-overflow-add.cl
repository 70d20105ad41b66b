// undefined: signed-overflow
// INT_MAX + 1.
//@ case 1
//@ buffer out int[8]
//@ buffer in int[8] readonly = 2147483647 1
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    out[0] = in[0] + in[1]; // here
}
