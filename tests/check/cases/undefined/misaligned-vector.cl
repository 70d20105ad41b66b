// undefined: misaligned-access
// An int4 load from an address that is 4 modulo 16.
//@ case 1
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    int4 v = *(__global const int4 *)(in + in[1]); // here
    vstore4(v, 0, out);
}
