// not comparable: float-bits
// The same through memory.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    union { float f; uchar b[4]; } u;
    u.f = sin((float)in[1]);
    out[0] = u.b[0]; // here
}
