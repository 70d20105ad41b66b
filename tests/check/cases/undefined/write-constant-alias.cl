// undefined: write-to-read-only
// The buffer that is written is also the __constant argument.
//@ buffer v int[2]
//@ run k(v, v) global 1 local 1
__kernel void k(__global int *a, __constant int *b) {
    a[0] = 1; // here
    a[1] = b[0];
}
