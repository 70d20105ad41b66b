// not comparable: float-bits
// Each driver has its own bits for NAN.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    out[0] = as_int(NAN); // here
}
