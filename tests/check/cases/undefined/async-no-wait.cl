// undefined: async-copy-not-awaited
// The kernel ends during the copy.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 4 local 4
__kernel void k(__global int *out, __global const int *in) {
    __local int t[4];
    async_work_group_copy(t, in, 4, 0); // here
}
