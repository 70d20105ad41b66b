// undefined: uninitialised-local
// Local memory does not last from one group to the next.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 4 local 2
__kernel void k(__global int *out, __global const int *in) {
    __local int t;
    if (get_global_id(0) == 0) t = 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = t; // here
}
