// undefined: constant-overflow
//@ buffer out int[4]
//@ run k(out) global 1 local 1
kernel void k(global int *out) {
    int a[INT_MAX * 2 + 4] = {1}; // here
    out[0] = a[0];
}
