// undefined: uninitialised-private
// A lane without a value survives a copy.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    int4 a;
    a.xy = (int2)(in[1], in[2]);
    int4 b = a;
    out[0] = b.z; // here
}
