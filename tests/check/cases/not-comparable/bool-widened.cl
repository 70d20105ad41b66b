// not comparable: bool-to-vector
// Compilers differ on a true bool that joins a vector.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    bool b = in[1];
    int4 v = b; // here
    vstore4(v, 0, out);
}
