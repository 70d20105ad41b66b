// intel 2026.22: wrong result: the last value of a masked counter is lost in a vectorised loop, with AVX-512.
//@ case 1
//@ buffer out uint[1]
//@ run k(out, int(0)) global 1 local 1
//@ expect out = 0
__kernel void k(__global uint *out, int a) {
    uint b = 1u;
    for (uint i = 0; i <= a; i++)
        b = 1u & i;
    out[0] = b;
}
