// undefined: dangling-pointer
// Break leaves the block too.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    int *p = 0;
    while (in[1]) { int a[2] = {1, 2}; p = a; break; }
    out[0] = p[1]; // here
}
