// not-comparable: implementation-defined
//@ buffer out int[4]
//@ run k(out) global 1 local 1
kernel void k(global int *out) {
    int a[2] = {[0] = out[1]++, [0] = 2}; // here
    out[0] = a[0];
}
