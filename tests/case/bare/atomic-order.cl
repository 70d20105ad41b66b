// exit 4: not-comparable atomic-order
__kernel void compact(__global const int *in, __global int *out, __global int *count, int n) {
    int g = get_global_id(0);
    if (g < n && (in[g] & 1)) out[atomic_inc(count)] = in[g];
}
