// undefined: race-read-write
// No loop makes up for a stale read.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 4 local 4
__kernel void k(__global int *out, __global const int *in) {
    int seen = out[0];
    atomic_cmpxchg(out, seen, seen + 1); // here
}
