// not-comparable: implementation-defined
//@ buffer out int[4]
//@ run k(out) global 1 local 1
enum { A = INT_MAX, B }; // here
kernel void k(global int *out) {
    out[0] = B > 0;
}
