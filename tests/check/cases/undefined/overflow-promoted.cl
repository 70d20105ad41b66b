// undefined: signed-overflow
// Ushorts multiply as ints.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    ushort a = 65535 * in[1];
    out[0] = a * a; // here
}
