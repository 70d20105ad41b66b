// pocl 7.1: crash: a barrier in a branch, with a switch.
//@ case 1
//@ buffer out uint[1]
//@ run k(out, int(0)) global 1 local 1
//@ expect out = 1
__kernel void k(__global uint *out, int a) {
    uint b = 0u;
    switch (a) {
    case 0:
        barrier(CLK_LOCAL_MEM_FENCE);
        break;
    case 50:
        b = 1u;
    }
    if (b < get_global_id(0))
        return;
    out[0] = 1u;
}
