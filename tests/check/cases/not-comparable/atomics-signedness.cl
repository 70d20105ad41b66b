// not comparable: atomic-order
// Signed and unsigned minimum do not commute.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 2 local 2
__kernel void k(__global int *out, __global const int *in) {
    if (get_global_id(0) == 0) atomic_min(out, -1);
    else atomic_min((__global uint *)out, 5u); // here
}
