// Any value may stand in the fourth lanes that an async copy wrote.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 2 local 2
//@ expect out = 0 1 2 99 4 5 6 99
__kernel void k(__global int *out, __global const int *in) {
    __local int3 tile[2];
    event_t event = async_work_group_copy(tile, (__global const int3 *)in, 2, 0);
    wait_group_events(1, &event);
    event = async_work_group_copy((__global int3 *)out, tile, 2, 0);
    wait_group_events(1, &event);
}
