// intel 2026.22: wrong result: a loop that fills a private array runs past its bound.
//@ case 1
//@ buffer out uint[1]
//@ run k(uint(16), out) global 1 local 1
//@ expect out = 0
__kernel void k(uint a, __global uint *out) {
    ulong b[24] = {0};
    for (uint i = 0; i <= a; i++)
        b[i] = 1u;
    out[0] = b[18];
}
