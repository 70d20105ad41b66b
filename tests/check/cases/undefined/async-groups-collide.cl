// undefined: race-write-write
// Two groups copy to one place.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 2 local 1
__kernel void k(__global int *out, __global const int *in) {
    __local int t[1];
    t[0] = get_group_id(0);
    event_t e = async_work_group_copy(out, t, 1, 0); // here
    wait_group_events(1, &e);
}
