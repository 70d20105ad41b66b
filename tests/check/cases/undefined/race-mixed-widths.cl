// undefined: race-write-write
// A byte inside another's vector.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 2 local 2
__kernel void k(__global int *out, __global const int *in) {
    if (get_global_id(0) == 0) *(__global int4 *)out = 1;
    else ((__global char *)out)[13] = 2; // here
}
