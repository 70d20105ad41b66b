// undefined: dangling-pointer
// A variable of the trip before.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    int *p = 0;
    for (int i = 0; i < in[2]; i++) {
        int x = i;
        if (p) out[0] = *p; // here
        p = &x;
        continue;
    }
}
