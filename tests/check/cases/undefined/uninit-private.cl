// undefined: uninitialised-private
// x is set only on the path not taken.
//@ case 1
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    int x;
    if (in[0]) x = 5;
    out[0] = x; // here
}
