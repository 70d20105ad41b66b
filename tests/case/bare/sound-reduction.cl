// exit 0: defined
kernel void k(global const uint *in, global uint *out, uint n) {
    local uint s[64];
    uint l = get_local_id(0), g = get_global_id(0);
    s[l] = g < n ? in[g] : 0;
    for (uint h = get_local_size(0) / 2; h > 0; h /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (l < h) s[l] += s[l + h];
    }
    if (l == 0) out[get_group_id(0)] = s[0];
}
