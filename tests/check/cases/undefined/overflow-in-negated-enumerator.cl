// undefined: constant-overflow
//@ buffer out int[4]
//@ run k(out) global 1 local 1
enum { A = -INT_MIN }; // here
kernel void k(global int *out) {
    out[0] = A;
}
