// not comparable: called-kernel-local
// A kernel with local variables is called as a function.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void inner(__global int *out) { __local int t; t = 1; out[0] = t; }
__kernel void k(__global int *out, __global const int *in) {
    inner(out); // here
}
