// undefined: barrier-divergence
// One barrier is reached through two calls.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 4 local 4
void wait(void) {
    barrier(CLK_LOCAL_MEM_FENCE); // here
}
__kernel void k(__global int *out, __global const int *in) {
    if (get_local_id(0) < 2) wait();
    else wait();
}
