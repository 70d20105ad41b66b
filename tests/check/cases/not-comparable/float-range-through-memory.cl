// not comparable: float-comparison
// A range survives a struct copy.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    struct { float f; } a = {(float)in[6] / in[3]}, b;
    b = a;
    out[0] = b.f < 2.0f; // here
}
