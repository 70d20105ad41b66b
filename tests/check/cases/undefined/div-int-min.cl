// undefined: division-overflow
// INT_MIN / -1 gives an unspecified value.
//@ case 1
//@ buffer out int[8]
//@ buffer in int[8] readonly = -2147483648 -1
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    out[0] = in[0] / in[1]; // here
}
