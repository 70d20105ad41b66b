// not comparable: atomic-order
// Neither of two results may excuse the other.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 2 local 2
__kernel void k(__global int *out, __global const int *in) {
    int a = atomic_inc(out); // here
    int b = atomic_inc(out + 1);
    if (get_global_id(0) == 0) out[2] = a * b;
}
