// not-comparable: implementation-defined
//@ buffer out int[4]
//@ run k(out) global 1 local 1
enum { A = 0x80000000u }; // here
kernel void k(global int *out) {
    out[0] = A > 0;
}
