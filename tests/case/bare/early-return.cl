// exit 4: defined, hazard barrier-divergence 6
__kernel void smooth(__global const float *in, __global float *out, __local float *t, int n) {
    int g = get_global_id(0), l = get_local_id(0);
    if (g >= n) return;
    t[l] = in[g];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[g] = l ? 0.5f * (t[l] + t[l - 1]) : t[l];
}
