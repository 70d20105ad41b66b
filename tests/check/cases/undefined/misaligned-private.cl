// undefined: misaligned-access
// An array of int need not be aligned for int4.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    int a[4] = {1, 2, 3, 4};
    vstore4(*(int4 *)a, 0, out); // here
}
