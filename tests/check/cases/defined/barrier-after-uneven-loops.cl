// defined: loops of different lengths end before the barrier
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 4 local 4
//@ expect out = 6 4 2 0 0 0 0 0
__kernel void k(__global int *out, __global const int *in) {
    __local int t[4];
    int l = get_local_id(0), n = 0, i = 0;
    while (i++ < l) n++;
again:
    if (n < 2 * l) { n++; goto again; }
    t[l] = n;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[l] = t[3 - l];
}
