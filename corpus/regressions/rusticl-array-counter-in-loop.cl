// rusticl 22.3: wrong result: a loop that counts in a private array.
//@ case 1
//@ buffer out uint[4]
//@ run k(out, uint(0)) global 4 local 2
//@ expect out = 0 0 2 4
__kernel void k(__global uint *out, uint a) {
    uint b = 0u;
    for (uint i = 0; i < 2; i++) {
        int c[1] = {0};
        for (; ++c[a] < get_global_id(0);)
            b += 1u;
    }
    out[get_global_id(0)] = b;
}
