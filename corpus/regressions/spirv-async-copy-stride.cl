// clang-spirv 23.1: build refused: the stride of async_work_group_copy has the wrong width.
//@ case 1
//@ buffer out int[1]
//@ run k(out) global 1 local 1
//@ expect out = 0
__kernel void k(__global int *out) {
    __local int tile[1];
    event_t a = async_work_group_copy(tile, out, 1, 0);
    wait_group_events(1, &a);
}
