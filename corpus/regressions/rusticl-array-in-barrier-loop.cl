// rusticl 26.2: wrong result: sub-groups share a private array that a loop with a barrier fills.
//@ case 1
//@ buffer out uint[16]
//@ buffer in uint[1]
//@ run k(out, in, uint(0)) global 16 local 16
//@ expect out = 1 0
//@ expect in = 0
__kernel void k(__global uint *out, __global uint *in, uint a) {
    uint b[2];
    for (int i = 0; i < 2; i++) {
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint j = 0; j < a; j++)
            in[0] = 1;
        b[i] = 0;
    }
    b[get_global_id(0) & 1u]++;
    out[get_global_id(0)] = b[0];
}
