// pocl 7.1: wrong result: code before an early return runs twice.
//@ case 1
//@ buffer out int[1]
//@ run k(out, int(1)) global 1 local 1
//@ expect out = 1
__kernel void k(__global int *out, int a) {
    if (a) {
        out[0] += 1;
        return;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}
