// not-comparable: implementation-defined
//@ buffer out int[4]
//@ run k(out) global 1 local 1
enum { A = (int)(6.0f / 2.0f) }; // here
kernel void k(global int *out) {
    out[0] = A;
}
