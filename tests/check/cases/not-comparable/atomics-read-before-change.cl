// not comparable: atomic-order
// The read changes nothing, but a later update would show in it.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 2 local 2
__kernel void k(__global int *out, __global const int *in) {
    if (get_global_id(0) == 0) out[1] = atomic_add(out, 0);
    else atomic_inc(out); // here
}
