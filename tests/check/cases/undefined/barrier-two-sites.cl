// undefined: barrier-divergence
// The two halves of the group wait at different barriers.
//@ case 1
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 4 local 4
__kernel void k(__global int *out, __global const int *in) {
    size_t l = get_local_id(0);
    if (in[l] < 2) { barrier(CLK_LOCAL_MEM_FENCE); out[l] = 1; } // here
    else { barrier(CLK_LOCAL_MEM_FENCE); out[l] = 2; }
}
