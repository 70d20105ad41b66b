// undefined: race-async-copy
// A barrier is no wait.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 4 local 4
__kernel void k(__global int *out, __global const int *in) {
    __local int t[4];
    event_t e = async_work_group_copy(t, in, 4, 0);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_local_id(0)] = t[0]; // here
    wait_group_events(1, &e);
}
