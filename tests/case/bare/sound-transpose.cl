// exit 0: defined
kernel void k(global const int *in, global int *out, int width, int height) {
    local int tile[8][9];
    int x = get_local_id(0), y = get_local_id(1), left = get_group_id(0) * 8, top = get_group_id(1) * 8;
    if (left + x < width && top + y < height) tile[y][x] = in[(top + y) * width + left + x];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (left + y < width && top + x < height) out[(left + y) * height + top + x] = tile[x][y];
}
