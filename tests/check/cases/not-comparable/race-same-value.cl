// not comparable: race-same-value
// Every work-item writes the same value to out[0].
//@ case 1
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 4 local 4
__kernel void k(__global int *out, __global const int *in) {
    out[0] = in[3]; // here
}
