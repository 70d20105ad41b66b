// undefined: uninitialised-padding
// .hi of a 3-vector has a lane that does not exist.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    int3 v = vload3(0, in);
    vstore2(v.hi, 0, out); // here
}
