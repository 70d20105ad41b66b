// undefined: race-write-write
// Work-items store different values to one lane, and none reads it.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 4 local 4
__kernel void k(__global int *out, __global const int *in) {
    ((__global int4 *)out)->y = get_global_id(0); // here
}
