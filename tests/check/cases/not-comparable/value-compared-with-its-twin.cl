// not-comparable: float-comparison
//@ buffer out int[4]
//@ run k(out) global 1 local 1
kernel void k(global int *out) {
    out[0] = exp(0.5f) > exp(0.5f); // here
}
