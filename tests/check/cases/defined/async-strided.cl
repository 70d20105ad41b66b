// defined: a strided gather and a copy back, on one event and on two
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 2 local 2
//@ expect out = 10 12 14 16 0 0 0 0
__kernel void k(__global int *out, __global const int *in) {
    __local int t[4];
    event_t e = async_work_group_strided_copy(t, in, 2, 2, 0);
    e = async_work_group_strided_copy(t + 2, in + 4, 2, 2, e);
    wait_group_events(1, &e);
    t[get_local_id(0)] += 10;
    t[2 + get_local_id(0)] += 10;
    barrier(CLK_LOCAL_MEM_FENCE);
    event_t back[2];
    back[0] = async_work_group_copy(out, t, 2, 0);
    back[1] = async_work_group_copy(out + 2, t + 2, 2, 0);
    wait_group_events(2, back);
}
