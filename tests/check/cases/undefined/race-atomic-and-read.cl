// undefined: race-read-write
// A plain read is not ordered with atomics.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 4 local 4
__kernel void k(__global int *out, __global const int *in) {
    atomic_inc(out);
    out[1 + get_global_id(0)] = out[0]; // here
}
