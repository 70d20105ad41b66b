// undefined: constant-overflow
//@ buffer out int[4]
//@ run k(out) global 1 local 1
enum { A = (int)1e10f }; // here
kernel void k(global int *out) {
    out[0] = A;
}
