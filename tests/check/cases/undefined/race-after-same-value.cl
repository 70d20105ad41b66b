// undefined: race-write-write
// The first two writes agree, the third does not.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 4 local 4
__kernel void k(__global int *out, __global const int *in) {
    out[0] = get_global_id(0) / 2; // here
}
