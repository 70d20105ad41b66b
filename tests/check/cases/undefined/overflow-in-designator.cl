// undefined: constant-overflow
//@ buffer out int[4]
//@ run k(out) global 1 local 1
kernel void k(global int *out) {
    int a[2] = {[INT_MAX * 2 + 3] = 1}; // here
    out[0] = a[1];
}
