// undefined: uninitialised-private
// Compilers take every argument to have a value.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
int first(int a, int b) { return a; }
__kernel void k(__global int *out, __global const int *in) {
    int x;
    out[0] = first(1, x); // here
}
