// not-comparable: enum-type
// Only as written.
//@ buffer out int[4]
//@ run k(out) global 1 local 1
enum E { A, B };
kernel void k(global int *out) {
    enum E e = 300; // here
    out[0] = e;
}
