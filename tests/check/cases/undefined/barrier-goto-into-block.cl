// undefined: barrier-divergence
// A goto back into a block makes a loop, in whose trips the work-items differ.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 4 local 4
__kernel void k(__global int *out, __global const int *in) {
    int trip = -1;
    {
    again:
        trip++;
    }
    if (trip == get_local_id(0)) barrier(CLK_LOCAL_MEM_FENCE); // here
    if (trip < 4) goto again;
}
