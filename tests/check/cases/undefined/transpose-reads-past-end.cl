// undefined: out-of-bounds-global
// The launch is 8x8 but the source matrix is 6x6, and the kernel has no bounds check.
//@ buffer in int[36] = iota
//@ buffer out int[64]
//@ run transpose(out, in, int(6)) global 8x8 local 4x4
__kernel void transpose(__global int *out, __global const int *in, int width) {
    int x = get_global_id(0), y = get_global_id(1);
    out[8 * x + y] = in[width * y + x]; // here
}
