// undefined: uninitialised-local
// t[4..7] are never written.
//@ case 1
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 4 local 4
__kernel void k(__global int *out, __global const int *in) {
    __local int t[8];
    size_t l = get_local_id(0);
    t[l] = in[l];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[l] = t[l + in[4]]; // here
}
