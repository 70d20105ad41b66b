// undefined: write-to-read-only
// A cast does not make a const variable writable.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    const int x = in[1];
    *(int *)&x = 2; // here
    out[0] = x;
}
