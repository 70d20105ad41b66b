// intel 2026.22: wrong result: a loop subtracts the wrong xor of its counter, with AVX-512.
//@ case 1
//@ buffer out uint[1]
//@ run k(out, uint(1)) global 1 local 1
//@ expect out = 0
__kernel void k(__global uint *out, uint a) {
    uint b = 1u;
    uint c = get_global_id(0);
    for (uint i = 0; i < a; i++)
        b -= 1u ^ (c + i);
    out[0] = b;
}
