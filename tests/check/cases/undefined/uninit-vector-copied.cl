// undefined: uninitialised-private
// No lane has a value when the vector is copied.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    int2 first;
    int2 second = first; // here
    second.x = in[1];
    out[0] = second.x;
}
