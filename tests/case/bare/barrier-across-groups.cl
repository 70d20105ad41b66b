// exit 4: defined, hazard race-read-write 6
kernel void k(global int *a, global int *o) {
    size_t i = get_global_id(0);
    a[i] = i;
    barrier(CLK_GLOBAL_MEM_FENCE);
    o[i] = a[get_global_size(0) - 1 - i];
}
