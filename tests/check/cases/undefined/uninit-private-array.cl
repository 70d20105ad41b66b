// undefined: uninitialised-private
// a[2] is never written.
//@ case 1
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    int a[4];
    a[in[0]] = 1;
    out[0] = a[in[2]]; // here
}
