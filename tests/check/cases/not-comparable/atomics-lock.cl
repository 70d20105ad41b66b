// not comparable: atomic-order
// Data under a lock is not called a race.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 2 local 1
__kernel void k(__global int *out, __global const int *in) {
    while (atomic_cmpxchg(out, 0, 1)) {} // here
    out[1] += 1;
    atomic_xchg(out, 0);
}
