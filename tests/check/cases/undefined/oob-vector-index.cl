// undefined: out-of-bounds-vector
// Lane 4 of an int4 (subscripting a vector is itself a Clang extension).
//@ case 1
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    int4 v = vload4(0, in);
    out[0] = v[in[4]]; // here
}
