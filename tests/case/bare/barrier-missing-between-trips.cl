// exit 4: defined, hazard race-read-write 7
kernel void k(global uint *o, local uint *t, int iterations) {
    size_t l = get_local_id(0);
    for (int i = 0; i < iterations; i++) {
        t[l] = o[get_global_id(0)] + i;
        barrier(CLK_LOCAL_MEM_FENCE);
        o[get_global_id(0)] = t[l ^ 1];
    }
}
