// pocl 7.1: wrong result: a lone work-item increments twice.
// twin of: pocl7-early-return.cl
//@ case 1
//@ buffer out uint[1]
//@ run k(out, uint(0), uint(0)) global 1 local 1
//@ expect out = 1
__kernel void k(__global uint *out, uint a, uint b) {
    uint c[16];
    for (int i = 0; i < 16; i++)
        c[i] = 0;
    if (a)
        barrier(CLK_LOCAL_MEM_FENCE);
    c[b]++;
    out[0] = c[0];
}
