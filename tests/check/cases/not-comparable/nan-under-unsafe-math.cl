// not-comparable: float-comparison
//@ options -cl-unsafe-math-optimizations
//@ buffer out int[4] = 0x7fc00000
//@ run k(out) global 1 local 1
kernel void k(global int *out) {
    float x = as_float(out[1]);
    out[0] = x != x; // here
}
