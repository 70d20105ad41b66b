// undefined: dangling-pointer
// A pointer to a variable whose block has ended.
//@ case 1
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    int *p;
    { int x = in[3]; p = &x; }
    out[0] = *p; // here
}
