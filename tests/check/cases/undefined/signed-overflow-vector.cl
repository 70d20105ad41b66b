// undefined: signed-overflow
// INT_MAX + 1 in a vector lane.
//@ case 1
//@ buffer out int[8]
//@ buffer in int[8] readonly = 2147483647 1
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    int4 v = vload4(0, in);
    vstore4(v + 1, 0, out); // here
}
