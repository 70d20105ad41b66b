// Values pass through the tile alone; restrict covers own elements, inputs and atomics.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 4 local 4
//@ expect out = 41 32 23 14 4 0 0 0
void mirror(__global int *restrict out, __global const int *restrict in, __local int *tile) {
    size_t l = get_local_id(0);
    tile[l] = out[l] = in[l] + in[1];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[l] += 10 * tile[3 - l];
    atomic_inc(out + 4);
}
__kernel void k(__global int *out, __global const int *in) {
    __local int tile[4];
    mirror(out, in, tile);
}
