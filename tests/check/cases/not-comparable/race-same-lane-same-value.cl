// not comparable: race-same-value
// Work-items store one value to one lane.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 4 local 4
__kernel void k(__global int *out, __global const int *in) {
    ((__global int4 *)out)->y = in[3]; // here
}
