// undefined: uninitialised-padding
// The fourth lane of an int3 is undefined.
//@ case 1
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    int3 v = vload3(0, in);
    out[0] = as_int4(v).w; // here
}
