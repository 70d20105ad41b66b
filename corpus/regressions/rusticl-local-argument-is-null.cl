// rusticl 26.2: wrong result: the first __local argument compares equal to a null pointer.
//@ case 1
//@ buffer out uint[1]
//@ run k(local(1), out) global 1 local 1
//@ expect out = 1
__kernel void k(__local int *tile, __global uint *out) {
    if (tile)
        out[0] = 1u;
}
