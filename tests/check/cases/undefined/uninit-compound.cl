// undefined: uninitialised-private
// A sum starts from nothing.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    int sum;
    for (int i = 0; i < 4; i++) sum += in[i]; // here
    out[0] = sum;
}
