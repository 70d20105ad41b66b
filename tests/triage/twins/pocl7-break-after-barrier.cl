// pocl 7.1: wrong result: a barrier in a switch.
// twin of: pocl7-first-work-item-id.cl
//@ case 1
//@ buffer out uint[2]
//@ buffer in uint[1]
//@ run k(out, int(0), in, uint(1)) global 2 local 2
//@ expect out = 1
//@ expect in = 0
__kernel void k(__global uint *out, int a, __global uint *in, uint b) {
    switch (a) {
    default:
        barrier(CLK_LOCAL_MEM_FENCE);
        out[get_global_id(0)] = 1u;
        if (b)
            break;
    case 17:
        in[0] = 1u;
    }
}
