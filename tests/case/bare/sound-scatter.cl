// exit 0: defined
kernel void k(global const int *to, global const int *in, global int *out, int n) {
    int i = get_global_id(0);
    if (i < n) out[to[i]] = in[i];
}
