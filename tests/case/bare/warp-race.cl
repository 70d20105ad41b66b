// exit 4: defined, hazard race-read-write 7
__kernel void sum(__global const float *in, __global float *out, __local volatile float *s, uint n) {
    uint l = get_local_id(0), g = get_global_id(0);
    s[l] = g < n ? in[g] : 0.0f;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint h = get_local_size(0) / 2; h > 0; h >>= 1) {
        if (l < h) s[l] += s[l + h];
        if (h > 32) barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (l == 0) out[get_group_id(0)] = s[0];
}
