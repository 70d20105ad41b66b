// rusticl 26.2: wrong result: the first __local argument compares equal to a null pointer.
//@ case 1
//@ buffer out uint[1]
//@ run k(local(1), out) global 1 local 1
//@ expect out = 2
__kernel void k(__local int *tile, __global uint *out) {
    uint a = 0;
    for (uint i = 0; i < 2; i++) {
        a = a + 1u;
        if (!tile)
            break;
    }
    out[0] = a;
}
