// clang-spirv 23.1: build refused: a returned __local pointer has the wrong type.
//@ case 1
//@ buffer out int[1]
//@ run k(local(4), out) global 1 local 1
//@ expect out = 1
__attribute__((noinline)) __local int *f(__local int *tile, __global int *p) {
    p[0] = 1;
    return tile;
}

__kernel void k(__local int *tile, __global int *out) {
    tile[0] = 1;
    f(tile, out);
}
