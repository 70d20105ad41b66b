// exit 0: defined
__kernel void flip_rows(__global const int *in, __global int *out, __local int *row, int width) {
    int l = get_local_id(0), at = get_global_id(1) * width + get_global_id(0);
    row[l] = in[at];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[at] = row[get_local_size(0) - 1 - l];
}
