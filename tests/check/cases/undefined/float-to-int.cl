// undefined: float-to-int-range
// 3e10f does not fit an int: implementation-defined.
//@ case 1
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    out[0] = (int)(in[3] * 1e10f); // here
}
