// oclgrind 21.10: build refused: the closed form of a loop's sum needs a 33-bit constant.
//@ case 1
//@ buffer out uint[1]
//@ run k(out, uint(0)) global 1 local 1
//@ expect out = 1
__kernel void k(__global uint *out, uint a) {
    uint b = 1u;
    for (uint i = a; i; i--)
        b += i;
    out[0] = b;
}
