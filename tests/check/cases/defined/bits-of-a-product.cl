// The bits of a product are those of its rounded value.
//@ buffer out int[4]
//@ run k(out) global 1 local 1
//@ expect out = 0 1 0 0
__kernel void k(__global int *out) {
    float x = 0x1.001p0f + out[0];
    out[1] = as_float(as_int(x * x)) == 0x1.002p0f;
}
