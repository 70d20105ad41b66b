// undefined: uninitialised-private
// An operator takes all lanes.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    int4 a;
    a.xyz = vload3(0, in);
    out[0] = (a + 1).x; // here
}
