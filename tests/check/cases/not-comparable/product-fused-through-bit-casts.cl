// not comparable: float-comparison
//@ buffer out int[4]
//@ run k(out) global 1 local 1
__kernel void k(__global int *out) {
    float x = 0x1.001p0f + out[0];
    int bits = as_int(x * x);
    out[1] = as_float(bits) - 0x1.002p0f == 0; // here
}
