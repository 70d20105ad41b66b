// undefined: race-read-write
// A barrier does not order groups.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 4 local 2
__kernel void k(__global int *out, __global const int *in) {
    size_t g = get_global_id(0);
    out[g] = in[g];
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[4 + g] = out[(g + 2) % 4]; // here
}
