// undefined: constant-overflow
//@ buffer out int[4]
//@ run k(out) global 1 local 1
#define SIZE sizeof(char[INT_MAX * 2 + 4])
kernel void k(global int *out) {
    out[0] = SIZE; // here
}
