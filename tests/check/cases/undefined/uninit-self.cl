// undefined: uninitialised-private
// An initialiser reads its own variable.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    int x = x + in[1]; // here
    out[0] = x;
}
