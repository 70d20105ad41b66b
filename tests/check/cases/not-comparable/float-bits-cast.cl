// not comparable: float-bits
// A division may be off by 2.5 ulp, so its bits are open.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    out[0] = as_int((float)in[1] / in[3]); // here
}
