// undefined: uninitialised-private
// A switch skips the initialiser.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    switch (in[1]) {
    case 0:;
        int x = 5;
    case 1:
        out[0] = x; // here
    }
}
