// undefined: uninitialised-private
// A jump from below enters the block anew.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    {
        int x = 5;
inside:
        out[0] += x; // here
    }
    if (out[0] < 10) goto inside;
}
