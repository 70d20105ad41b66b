// undefined: out-of-bounds-global
// The last lanes are past the end.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    vstore3(vload3(in[2], in), 0, out); // here
}
