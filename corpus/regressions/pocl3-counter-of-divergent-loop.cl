// pocl 3.1: wrong result: the counter of a divergent loop, kept across a barrier.
//@ case 1
//@ buffer out int[3]
//@ run k(out) global 3 local 3
//@ expect out = 1 1 2
__kernel void k(__global int *out) {
    int a = get_global_id(0);
    uint b = 0u;
    int c = 0;
    for (; !b; c++) {
        b = a - 1.0f < 1.0f;
        a = 1.0f;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = c;
}
