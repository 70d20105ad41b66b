// not comparable: evaluation-order
// One operand returns, before or after the other's store.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    out[0] = ({ if (in[1]) return; 1; }) + out[1]++; // here
}
