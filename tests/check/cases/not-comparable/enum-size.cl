// not-comparable: implementation-defined
//@ buffer out int[4]
//@ run k(out) global 1 local 1
enum E { A };
kernel void k(global int *out) {
    out[0] = sizeof(enum E); // here
}
