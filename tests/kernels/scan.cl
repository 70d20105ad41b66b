// Work-efficient exclusive prefix sum of each block; a work-item owns two elements.
kernel void scan_blocks(global const uint *input, global uint *output, global uint *block_sums, local uint *temp,
                        uint block_size)
{
    uint lid = get_local_id(0);
    uint base = get_group_id(0) * block_size;
    uint stride = 1;

    temp[2 * lid] = input[base + 2 * lid];
    temp[2 * lid + 1] = input[base + 2 * lid + 1];

    for (uint d = block_size >> 1; d > 0; d >>= 1) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lid < d)
            temp[stride * (2 * lid + 2) - 1] += temp[stride * (2 * lid + 1) - 1];
        stride <<= 1;
    }

    if (lid == 0) {
        block_sums[get_group_id(0)] = temp[block_size - 1];
        temp[block_size - 1] = 0;
    }

    for (uint d = 1; d < block_size; d <<= 1) {
        stride >>= 1;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lid < d) {
            uint ai = stride * (2 * lid + 1) - 1, bi = stride * (2 * lid + 2) - 1;
            uint t = temp[ai];
            temp[ai] = temp[bi];
            temp[bi] += t;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    output[base + 2 * lid] = temp[2 * lid];
    output[base + 2 * lid + 1] = temp[2 * lid + 1];
}
