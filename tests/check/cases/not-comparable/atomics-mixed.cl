// not comparable: atomic-order
// Add and max do not commute.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 2 local 1
__kernel void k(__global int *out, __global const int *in) {
    if (get_global_id(0) == 0) atomic_add(out, 3);
    else atomic_max(out, 2); // here
}
