// undefined: barrier-divergence
// Only half of the group reaches the barrier.
//@ case 1
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 4 local 4
__kernel void k(__global int *out, __global const int *in) {
    size_t l = get_local_id(0);
    if (in[l] < 2) barrier(CLK_LOCAL_MEM_FENCE); // here
    out[l] = 1;
}
