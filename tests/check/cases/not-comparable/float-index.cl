// not comparable: float-conversion
// A quotient that should be whole may fall just short.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    out[(int)((float)in[6] / in[3])] = 1; // here
}
