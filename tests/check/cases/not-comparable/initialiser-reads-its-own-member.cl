// not-comparable: evaluation-order
//@ buffer out int[4]
//@ run k(out) global 1 local 1
kernel void k(global int *out) {
    int a[2] = {1, a[0]}; // here
    out[0] = a[1];
}
