// zink 26.2: wrong result: an asynchronous copy to a __local argument.
// twin of: zink-local-argument.cl
//@ case 1
//@ buffer in int[2] = 0 1
//@ buffer out int[2]
//@ run k(local(8), in, out) global 1 local 1
//@ expect in = 0 1
//@ expect out = 0 1
__kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void k(__local int2 *tile, __global int2 *in, __global int2 *out) {
    event_t a = async_work_group_strided_copy(tile, in, 1, 1, 0);
    wait_group_events(1, &a);
    out[0] = tile[0];
}
