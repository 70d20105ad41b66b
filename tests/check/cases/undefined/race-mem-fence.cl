// undefined: race-read-write
// A fence makes nobody wait.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 4 local 4
__kernel void k(__global int *out, __global const int *in) {
    if (get_local_id(0) == 0) out[0] = 1;
    mem_fence(CLK_GLOBAL_MEM_FENCE);
    out[1 + get_local_id(0)] = out[0]; // here
}
