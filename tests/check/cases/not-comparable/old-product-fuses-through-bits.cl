// not-comparable: float-bits
//@ buffer out int[1]
//@ run k(out, float(1.0001)) global 1 local 1
kernel void k(global int *out, float a) {
    int bits = as_int(a * a);
    for (int i = 1; i <= 100; i++) out[0] ^= as_int(a * (a + i));
    out[0] = as_int(as_float(bits) - 1.0f); // here
}
