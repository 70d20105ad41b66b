// undefined: out-of-bounds-in-struct
// A row of a matrix is an array of its own.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    int m[2][2] = {{1, 2}, {3, 4}};
    out[0] = m[0][in[2]]; // here
}
