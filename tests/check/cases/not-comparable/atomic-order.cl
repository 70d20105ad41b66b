// not comparable: atomic-order
// The value atomic_inc returns depends on the schedule.
//@ case 1
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 4 local 4
__kernel void k(__global int *out, __global const int *in) {
    out[1 + get_global_id(0)] = atomic_inc(out); // here
}
