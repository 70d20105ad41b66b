// undefined: write-to-read-only
// A write to a read-only buffer.
//@ case 1
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    ((__global int *)in)[0] = 9; // here
    out[0] = in[1];
}
