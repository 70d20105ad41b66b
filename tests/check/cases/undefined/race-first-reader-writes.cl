// undefined: race-read-write
// The work-item that read first writes after the wrong fence.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 4 local 4
__kernel void k(__global int *out, __global const int *in) {
    int x = out[0];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0) out[0] = x + 1; // here
}
