// pocl 3.1: wrong result: return under an id guard before a barrier.
// twin of: pocl7-untaken-return.cl
//@ case 1
//@ buffer out uint[2] = 0 1
//@ run k(out, int(0)) global 2 local 2
//@ expect out = 0
__kernel void k(__global uint *out, int a) {
    for (int i = 0; i < get_global_id(0); i++) {
        out[1] = 0;
        if (a)
            return;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}
