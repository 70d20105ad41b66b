//@ case 1
//@ origin cldiverge 0.2.0 seed 1 case 2120 parent 7cc789a6b32591a8 steps host-small-launch type-load index-cast
//@ buffer output float[36] = -1
//@ buffer input float[36] = iota
//@ buffer in ushort[68] = 3 65535 49152 24674 0 33 16 65535 65535 0 65531 2912 65535 35152 23123 26880 1 1 129 34165 20798 65532 49152 1 128 1 65535 65535 8950 65533 17 3328 65483 65530 255 22070 65534 60832 0 65279 65023 7 2 2495 15101 0 8 15104 255 37926 43780 65480 0 65534 3 1 14338 0 10458 43841 65023 12608 4 7 1 23901 7
//@ buffer out float[36]
//@ buffer in2 float[64] readonly = 0 4.7163863e+09 6 -32768.004 113.56407 3.4028235e+38 3.9188817 4.7886212e+17 -2 188.5 8.5 -7.5 -2.5248534e-11 3.1415927 240.5 6.909622 3.8687077 88.52755 88.3664 6.1035156e-05 1.5707964 -9.223373e+18 -3.4028235e+38 1 -6.4336953 1.6093227e-37 -252.5 -11.966757 1.8446743e+19 4.44343 32.25608 1.1754944e-38 53.499996 16777216 0.06271421 1.7146382e+12 3.3526754 1.18872905e-23 2.9443948 -21.5 -3.4028235e+38 -1.1792854e-08 -0.0002288173 -2.0000002 -0.113162704 -1.4033946 0.46987456 -28.650288 0.930593 -0.4344663 39.83867 8.5 65520 2.5 -65520 -49.216324 141.49998 -inf 65536 104.289276 3.081857e-05 2.5380203e+28 -2 0.5
//@ buffer out2 ushort[73]
//@ buffer in3 float[68] = 9.5 -5.5 6.5 4.5 1.5 4 3.5 4.5 4 2.5 4 -3 -4 5 6.5 0.5 -3 -2.5 5.5 1.5 -4.5 -4.5 6 7 4 10 2.5 8.5 -3 8.5 7.5 1 -3.5 2 9.5 9 -3.5 8.5 -4.5 7 4 -4.5 -4.5 -3 -4.5 2 7 -6 4.5 3 4.5 6.5 5 -1.5 2.5 10 -0.5 -1.5 7.5 8.5 3 -1 5 -3 7 5 -1.5
//@ buffer out3 float[145]
//@ run matrixRotate(output, input, local(36), uint(6), uint(6), uint(3), in, out, in2, out2, in3, out3) global 6x6 local 2x2
float load(__local float *base, uint at) {
    return base[at];
}

__kernel void matrixRotate(__global float *output, __constant float *input, __local float *block, uint width, uint height, uint blockSize, __constant ushort *in, __global float *out, __global const float *in2, __global ushort *out2, __constant float *in3, __global float *out3) {
    size_t item = get_global_id(1) * get_global_size(0) + get_global_id(0);
    size_t row = item;
    out[row] = vload_half((ushort)(width & 3u), (__constant half *)in + 1);
    vstore_half_rtn(in2[item + 3], item, (__global half *)out2 + 0);
    vstore3(vload3(blockSize, in3 + blockSize), item, out3 + 1);
    __local float staged[36];
    {
        uint i = get_local_id(1) * get_local_size(0) + get_local_id(0);
        if (i < 36) {
            do {
                staged[i] = input[i];
                i += get_local_size(0) * get_local_size(1);
            } while (i < 36);
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    uint column = get_global_id(0);
    uint row2 = get_global_id(1);
    uint in_block = get_local_id(1) * blockSize + get_local_id(0);
    block[in_block] = load(staged, row2 * width + column);
    barrier(CLK_LOCAL_MEM_FENCE);
    uint target_column = height - 1 - row2;
    uint target_row = get_global_id(0);
    output[target_row * height + target_column] = block[in_block];
}
