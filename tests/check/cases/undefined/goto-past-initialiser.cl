// undefined: uninitialised-private
// The second trip skips the initialiser.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    for (int i = 0; i < in[2]; i++) {
        if (i) goto late;
        int x = 5;
late:
        out[i] = x; // here
    }
}
