// not comparable: restrict-across-barrier
// Compilers return the 1 that the work-item stored itself.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 4 local 4
int pass(__global int *restrict p, size_t l) {
    p[l] = 1;
    barrier(CLK_GLOBAL_MEM_FENCE);
    p[l ^ 1] = 2; // here
    barrier(CLK_GLOBAL_MEM_FENCE);
    return p[l];
}
__kernel void k(__global int *out, __global const int *in) {
    out[4 + get_local_id(0)] = pass(out, get_local_id(0));
}
