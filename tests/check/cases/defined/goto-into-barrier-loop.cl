// defined: a loop may be entered at its test
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 2 local 2
//@ expect out = 3 3 0 0 0 0 0 0
__kernel void k(__global int *out, __global const int *in) {
    int i = 0;
    goto test;
again:
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[get_local_id(0)]++;
test:
    if (i++ < 3) goto again;
}
