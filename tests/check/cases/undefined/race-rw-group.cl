// undefined: race-read-write
// Local memory is read with no barrier after a neighbour's second write.
//@ case 1
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 4 local 4
__kernel void k(__global int *out, __global const int *in) {
    __local int t[4];
    size_t l = get_local_id(0);
    t[l] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    t[l] = in[l];
    out[l] = t[(l + 1) % 4]; // here
}
