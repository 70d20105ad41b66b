// undefined: race-read-write
// The source is written with no barrier before the copy.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 4 local 4
__kernel void k(__global int *out, __global const int *in) {
    __local int t[4];
    t[get_local_id(0)] = 1;
    event_t e = async_work_group_copy(out, t, 4, 0); // here
    wait_group_events(1, &e);
}
