// Independent computations with outputs of their own, one of them fed by an async copy.
//@ buffer first int[8]
//@ buffer second int[8]
//@ buffer in int[4] = 3 1 4 1
//@ run strands(first, second, in, int(2)) global 4 local 4
__kernel void strands(__global int *first, __global int *second, __global int *in, int by) {
    __local int tile[4];
    size_t id = get_global_id(0);
    event_t copied = async_work_group_copy(tile, in, 4, 0);
    wait_group_events(1, &copied);
    int turned = rotate(in[id], by);
    first[id] = turned;
    second[id] = popcount(tile[id]);
    first[id + 4] = clz(turned);
    (second + 4)[id] = hadd(in[id], 7);
}
