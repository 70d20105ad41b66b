// not-comparable: enum-type
// Only as written.
//@ buffer out int[4]
//@ run k(out) global 1 local 1
enum E { A, B };
kernel void k(global int *out) {
    enum E e = A;
    out[0] = (e - 1) < 0; // here
}
