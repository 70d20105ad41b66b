// undefined: barrier-divergence
// Some work-items make more trips.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 4 local 4
__kernel void k(__global int *out, __global const int *in) {
    for (int i = 0; i <= get_local_id(0); i++) barrier(CLK_LOCAL_MEM_FENCE); // here
}
