// not comparable: atomic-order
// The last exchange wins.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 4 local 4
__kernel void k(__global int *out, __global const int *in) {
    atomic_xchg(out, get_global_id(0)); // here
}
