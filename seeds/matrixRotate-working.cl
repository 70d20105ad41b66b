// On a Radeon HD 5450 (SDK 2.3), turning a matrix failed when the target row was spelled as group id times block
// size plus local id.
// This form spells it as the global id, which is equal, and worked.
//@ case 1
//@ buffer output float[36] = -1
//@ buffer input float[36] = iota
//@ run matrixRotate(output, input, local(36), uint(6), uint(6), uint(3)) global 6x6 local 3x3
//@ expect output = 30 24 18 12 6 0 31 25 19 13 7 1 32 26 20 14 8 2 33 27 21 15 9 3 34 28 22 16 10 4 35 29 23 17 11 5
__kernel void matrixRotate(__global float *output, __global float *input, __local float *block, uint width,
                           uint height, uint blockSize) {
    uint column = get_global_id(0);
    uint row = get_global_id(1);
    uint in_block = get_local_id(1) * blockSize + get_local_id(0);

    block[in_block] = input[row * width + column];
    barrier(CLK_LOCAL_MEM_FENCE);

    uint target_column = height - 1 - row;
    uint target_row = get_global_id(0);
    output[target_row * height + target_column] = block[in_block];
}
