//@ case 1
//@ origin cldiverge 0.2.0 seed 1 case 1021 parent matrixRotate-failing.cl steps arith-idiom arith-series flow-loop
//@ buffer output float[36] = -1
//@ buffer input float[36] = iota
//@ buffer in char[256] readonly = 88 -128 -128 -3 -1 126 -127 1 -127 36 16 -9 127 -6 -61 -3 17 127 126 89 48 63 3 -64 -7 -127 64 -127 127 -127 -18 0 2 3 20 -6 -2 -1 9 31 88 3 126 -3 1 4 1 47 8 2 -128 0 16 127 -8 -127 -64 -64 4 3 15 127 -128 2 -1 -16 17
//@ buffer out char[144]
//@ buffer in2 uint[100] = 128 4269906619 4294967293 1048575 4294967167 4294967280 131071 127 399547 2 65535 4294967268 32767 1026 0 480710703 4 1695161576 693778451 1 127 2147483647 2147483647 3135734824 3971740274 4294967294 8193 0 1 32768 1 0 8388609 127 4294967294 1071961671 2 1 0 4294967294 2052487771 1 4294967295 0 4294966783 3758096384 4294967288 11105819 3661349733 4294967289 64 988616524 3379537139 63 4269135702 4294967290 3516228852 4294967290 1073741823 4243326757 4294967275 65535 1186700818 2690105344 4294967294 3755805760 0
//@ buffer out2 uint[144]
//@ run matrixRotate(output, input, local(36), uint(6), uint(6), uint(3), in, out, in2, uint(15), out2, int(4096)) global 6x6 local 3x3
__kernel void matrixRotate(__global float *output, __global float *input, __local float *block, uint width, uint height, uint blockSize, __constant char4 *in, __global char4 *out, __global const uint4 *in2, uint n, __global uint4 *out2, int limit) {
    uint column = get_global_id(0);
    uint row = get_global_id(1);
    uint in_block = get_local_id(1) * blockSize + get_local_id(0);
    block[in_block] = input[row * width + column];
    barrier(CLK_LOCAL_MEM_FENCE);
    uint target_column = height - 1 - row;
    size_t item = get_global_id(1) * get_global_size(0) + get_global_id(0);
    size_t row2 = item;
    size_t item2 = get_global_id(1) * get_global_size(0) + get_global_id(0);
    uint4 v = (uint4)(column);
    int i = 0;
    do {
        while (i++ < n)
            v = max(v, (uint4)((uint)i) * v);
        out2[row2] = v;
        size_t row3 = item2;
        char4 x = in[item2 + 1];
        char4 y = in[item2 + 20];
        out[row3] = x < (char4)((char)0) ? as_char4(as_uchar4((char4)((char)0)) - as_uchar4(x)) : x;
        uint target_row = get_group_id(0) * blockSize + get_local_id(0);
        output[target_row * height + target_column] = block[in_block];
    } while (target_column >= limit);
}
