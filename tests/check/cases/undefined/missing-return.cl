// undefined: missing-return
// f(0) falls off its end and the value is used.
//@ case 1
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
int f(int x) { if (x) return 5; }
__kernel void k(__global int *out, __global const int *in) {
    out[0] = f(in[0]); // here
}
