// rusticl 22.3: wrong result: a loop of more than 65535 iterations.
//@ case 1
//@ buffer out uint[1]
//@ run k(out) global 1 local 1
//@ expect out = 65535
__kernel void k(__global uint *out) {
    uint a = 1u;
    for (uint i = 0; i < 0x10000u; i++)
        a = i;
    out[0] = a;
}
