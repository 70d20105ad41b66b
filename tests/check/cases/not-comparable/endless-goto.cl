// not comparable: endless-loop
// A jump to itself.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
again:
    if (in[1]) goto again; // here
}
