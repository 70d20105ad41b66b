// undefined: restrict
// An array parameter keeps its qualifiers between the brackets.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
void bump(__global int a[restrict], __global int *b) {
    a[0] = 1;
    b[0] += 1; // here
}
__kernel void k(__global int *out, __global const int *in) {
    bump(out, out + in[0]);
}
