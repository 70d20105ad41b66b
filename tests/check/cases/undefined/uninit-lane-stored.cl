// undefined: uninitialised-private
// A half-set vector goes into the result.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    int4 a;
    a.lo = vload2(0, in);
    *(__global int4 *)out = a; // here
}
