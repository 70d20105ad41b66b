// undefined: barrier-divergence
// Every work-item executes one barrier, but each in a different iteration.
//@ case 1
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 4 local 4
__kernel void k(__global int *out, __global const int *in) {
    size_t l = get_local_id(0);
    for (int i = 0; i < in[4]; i++)
        if (i == in[l]) barrier(CLK_LOCAL_MEM_FENCE); // here
    out[l] = 1;
}
