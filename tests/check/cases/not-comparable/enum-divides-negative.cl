// not-comparable: enum-type
// Only as written.
//@ buffer out int[4]
//@ run k(out) global 1 local 1
enum E { A, B };
kernel void k(global int *out) {
    enum E e = B;
    int i = -4;
    i /= e + 1; // here
}
