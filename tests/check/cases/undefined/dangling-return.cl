// undefined: dangling-pointer
// A helper returns the address of its variable.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
int *leak(int x) { int y = x; return &y; }
__kernel void k(__global int *out, __global const int *in) {
    out[0] = *leak(in[1]); // here
}
