// not comparable: float-result
// They show in a mask too.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    *(__global float *)out = bitselect(1e-9f, 1e20f, NAN); // here
}
