// clang-spirv 23.1: build refused: two async copies with no event give a malformed OpConstantNull.
//@ case 1
//@ buffer in int[1]
//@ buffer out int[1]
//@ run k(in, out) global 1 local 1
//@ expect in = 0
//@ expect out = 0
__kernel void k(__global int *in, __global int *out) {
    __local int tile[1];
    event_t a = async_work_group_copy(tile, in, 1, 0);
    wait_group_events(1, &a);
    event_t b = async_work_group_copy(out, tile, 1, 0);
    wait_group_events(1, &b);
}
