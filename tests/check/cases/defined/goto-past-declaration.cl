// defined: a variable whose declaration was skipped can still be assigned
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
//@ expect out = 3 0 0 0 0 0 0 0
__kernel void k(__global int *out, __global const int *in) {
    if (in[1]) goto late;
    int x = 5;
late:
    x = in[3];
    out[0] = x;
}
