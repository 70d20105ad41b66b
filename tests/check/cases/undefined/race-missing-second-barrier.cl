// undefined: race-read-write
// The next trip overwrites what a neighbour still reads.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 4 local 4
__kernel void k(__global int *out, __global const int *in) {
    __local int t[4];
    int l = get_local_id(0);
    for (int i = 0; i < 2; i++) {
        t[l] = i;
        barrier(CLK_LOCAL_MEM_FENCE);
        out[l] += t[3 - l]; // here
    }
}
