// undefined: uninitialised-padding
// A store of three lanes may write the fourth.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    *(__global int3 *)out = vload3(0, in);
    out[4] = out[3]; // here
}
