// exit 0: defined
__kernel void negate(__global char *dst, int cols, ulong row_bytes, ulong plane_bytes) {
    __global float *row = (__global float *)(dst + get_group_id(0) * row_bytes + get_group_id(1) * plane_bytes);
    for (int i = get_local_id(0); i < cols; i += get_local_size(0)) row[i] = -row[i];
}
