// pocl 7.1: wrong result: a barrier that is never reached, under an id guard.
//@ case 1
//@ buffer out uint[2]
//@ run k(out, int(0)) global 2 local 2
//@ expect out = 1 2
__kernel void k(__global uint *out, int a) {
    uint b = 1u;
    if (get_global_id(0)) {
        if (a)
            barrier(CLK_LOCAL_MEM_FENCE);
        else
            b = 2u;
    }
    out[get_global_id(0)] = b;
}
