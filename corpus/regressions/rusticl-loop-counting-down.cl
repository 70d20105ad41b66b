// rusticl 26.2: crash: a loop that counts down to 0 reads before its buffer.
//@ case 1
//@ buffer in uint[64]
//@ buffer out uint[1]
//@ run k(in, out) global 1 local 1
//@ expect in = 0
//@ expect out = 0
__kernel void k(__global uint *in, __global uint *out) {
    uint a;
    for (uint i = 64u; i--;)
        a = in[i];
    out[0] = a;
}
