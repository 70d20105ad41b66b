// undefined: division-by-zero
// OpenCL C gives an unspecified value and no exception.
//@ case 1
//@ buffer out int[8]
//@ buffer in int[8] readonly = 7 0
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    out[0] = in[0] / in[1]; // here
}
