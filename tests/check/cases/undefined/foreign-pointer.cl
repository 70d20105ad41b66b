// undefined: foreign-pointer
// The address of one work-item's private variable reaches the others.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 4 local 4
__kernel void k(__global int *out, __global const int *in) {
    __private int *__local shared;
    int own = get_local_id(0);
    if (own == 0) shared = &own;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[own] = *shared; // here
    barrier(CLK_LOCAL_MEM_FENCE);
}
