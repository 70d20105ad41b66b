// exit 3: undefined uninitialised-private, certain uninitialised-private 4
kernel void stage(global int *in, local int *tile) {
    event_t copy;
    async_work_group_copy(tile, in, 1, copy);
    wait_group_events(1, &copy);
}
