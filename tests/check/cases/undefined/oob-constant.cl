// undefined: out-of-bounds-constant
// Past the end of a table.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__constant int table[2] = {1, 2};
__kernel void k(__global int *out, __global const int *in) {
    out[0] = table[in[2]]; // here
}
