// undefined: uninitialised-private
// A variable is new in every trip.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    for (int i = 0; i < in[2]; i++) {
        int x;
        if (i == 0) x = 1;
        out[i] = x; // here
    }
}
