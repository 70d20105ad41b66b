// not comparable: float-comparison
//@ buffer out int[4]
//@ run k(out) global 1 local 1
__kernel void k(__global int *out) {
    float x = 0x1.001p0f + out[0];
    out[1] = as_float(as_uint(x * x) ^ 0x80000000u) + 0x1.002p0f == 0; // here
}
