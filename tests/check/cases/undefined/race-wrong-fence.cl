// undefined: race-read-write
// The barrier fences local memory, but the data is global.
//@ case 1
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 4 local 4
__kernel void k(__global int *out, __global const int *in) {
    size_t g = get_global_id(0);
    out[g] = in[g];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[4 + g] = out[(g + 1) % 4]; // here
}
