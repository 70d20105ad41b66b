// not comparable: float-comparison
//@ buffer out int[4]
//@ run k(out) global 1 local 1
__kernel void k(__global int *out) {
    float x = 0x1.001p0f + out[0];
    union { float f; int i; } a = {x * x}, b;
    b.i = a.i;
    out[1] = b.f - 0x1.002p0f == 0; // here
}
