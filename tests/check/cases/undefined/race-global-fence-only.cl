// undefined: race-read-write
// The barrier fences global memory, but the data is local.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 4 local 4
__kernel void k(__global int *out, __global const int *in) {
    __local int t[4];
    t[get_local_id(0)] = 1;
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[get_local_id(0)] = t[0]; // here
}
