// undefined: barrier-divergence
// A loop made with goto has trips too.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 2 local 2
__kernel void k(__global int *out, __global const int *in) {
    int i = 0;
again:
    if (i == get_local_id(0)) barrier(CLK_LOCAL_MEM_FENCE); // here
    if (++i < 2) goto again;
}
