// undefined: race-read-write
// A store of three lanes may write the fourth.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 2 local 2
__kernel void k(__global int *out, __global const int *in) {
    if (get_global_id(0) == 0) out[4] = out[3];
    else *(__global int3 *)out = 1; // here
}
