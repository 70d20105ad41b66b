// undefined: restrict
// The restrict parameter lives in memory.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
void bump(__global int *restrict a, __global int *b) {
    **&a = 1;
    *b += 1; // here
}
__kernel void k(__global int *out, __global const int *in) {
    bump(out, out + in[0]);
}
