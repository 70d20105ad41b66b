//@ case 1
//@ origin cldiverge 0.1.0 seed 1 case 1594 parent 27dfbd9483d26cf7 steps space-stage-buffer arith-math space-private-to-local width-split-load space-private-to-local
//@ buffer memory uint[20] = 2774143540
//@ buffer in short[512] readonly = 8202 64 -32768 -5120 24027 28621 29818 -816 -32768 12656 -24192 -101 3 32766 256 32766 25072 -32768 -32 0 3 32766 255 -32767 0 -256 8 64 1 -32767 -155 -3008 -32768 -8191 257 -128 32767 -13704 6645 -17948 63 -6176 5 1 32766 128 16385 -32 95 -32767 15633 -32767 3 -8192 -921 256 -31 -32767 -3 0 37 32767 -32767 -12856 32766 -24140 19958
//@ buffer out short[384]
//@ buffer total uint[16]
//@ buffer in2 uint[64] readonly = 262143 0 4294967295 4294967294 6 0 1671029100 4294967289 4294464126 1 4294967294 563773635 4294967295 2 1 730333184 2185383936 3864909 4294967291 4099091747 1947184189 1 32767 16777217 0 4294967294 810068509 38 2815630263 4294967288 0 1980418121 2024497152 7146599 65537 4285362024 4294967294 3495960278 4294967199 255 4160749569 4294583412 236 4294967295 1477549823 4294966272 4292870144 1253331963 0 2095564589 571056844 0 4016 919958354 2049 88807313 4294967039 0 2569320103 1820327936 4294967098 0 4217886193 461226533
//@ buffer out2 uint[16]
//@ buffer in3 float[64] readonly = -5524886.5 14.883265 3.4028235e+38 24.824623 293.5 4.5035996e+15 6.8469996 6.4141434e+15 6.5 0.4967663 203.49998 3.9079405e+16 3.4028235e+38 9.007199e+15 -1.1754944e-38 0.5 0.5 3.7231748 -12211.619 15.889159 3.4028235e+38 0 -2.5018246e+18 2.488193e-36 2.5 -8.207579 3.4028235e+38 nan 46.69974 8.5 239.50002 9.5 2 -10.141897 65504 6 3.5 9.5 19.07177 3.1415927 -0.32835045 -18.175539 1.1754944e-38 262.49997 -7.995154e+13 -43.66802 65536 -20.484783 256 -0.42413428 -8.3369783e+24 -3.9980068e-07 7.5 -97.1686 -269.50003 -inf -2.8981928e-08 7.1929083 -5.2060703e+12 33.499996 1.8348425e+23 -3.7335655e-09 123.5 -6.1035156e-05
//@ buffer out3 int[32]
//@ buffer out4 float[96]
//@ buffer in4 float[64] readonly = 2 -1 -1 8.5 5.5 6 3 -5 7.5 0.5 6.5 2 -2.5 3 -2 3.5 -2.5 5.5 -1 5.5 8 7 7.5 -2.5 7.5 7.5 2.5 -4.5 8.5 9.5 10 6 5 0 -6 -5 -5 5 7.5 1.5 6.5 -2.5 5.5 8 -1.5 2.5 -4 7.5 8.5 3.5 -0.5 -1.5 -2.5 -2.5 -5 10 8 -2.5 -2 7 7.5 0.5 -1 6.5
//@ run memset0_32(memory, in, out, total, int(4), in2, out2, in3, out3, out4, in4, local(32)) global 16 local 8
__kernel void memset0_32(__global uint *memory, __global short8 *in, __global short8 *out, __global uint *total, int n, __global const uint *in2, __global uint *out2, __global float *in3, __global int *out3, __global float *out4, __global float *in4, __local uint *pool) {
    __local int8 pool2[8];
    __local uint staged[64];
    for (uint i = get_local_id(0); i < 64; i += get_local_size(0))
        staged[i] = in2[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    uint acc = 0u;
    size_t item = get_global_id(0);
    size_t item2 = get_global_id(0);
    size_t row = item2;
    size_t row2 = item * 3;
    uint v = (uint)get_group_id(0);
    v += 1u;
    for (pool[get_local_id(0)] = 0; pool[get_local_id(0)] < get_global_size(0) % 5u; pool[get_local_id(0)]++) {
        for (int i = 0; i < n; i++) {
            if (get_global_id(0) >= 18)
                return;
            for (uint i2 = 0; i2 < n; i2++) {
                v += n < 3 ? i2 + staged[item2 + 26] : staged[item2 + 4];
                for (size_t i3 = 0; i3 < 4; i3++)
                    acc += (uint)i3;
            }
        }
        for (int i = 0; i < pool[get_local_id(0)]; i++)
            v = v * 3u + (uint)get_group_id(0);
    }
    v += acc + staged[item2 + 45];
    out2[row] = v;
    memory[get_global_id(0)] = 0;
    short8 x = in[item + 24];
    short8 y = in[item + 32];
    out[row2] = as_short8(as_ushort8(x) << as_ushort8((short8)((short)4))) | (y >> as_short8(as_ushort8((short8)((short)16)) - as_ushort8((short8)((short)4))));
    pool2[get_local_id(0)] = convert_int8(x);
    int8 wide = convert_int8(y);
    size_t item3 = get_global_id(0);
    size_t row3 = item3 * 2;
    size_t row4 = item3 * 6;
    out[row2 + 1] = convert_short8(as_int8(as_uint8(pool2[get_local_id(0)]) * as_uint8(wide)) >> (int8)(16));
    out3[row3] = isequal(in3[item3 + 12], in3[item3 + 24]);
    out3[row3 + 1] = isinf(in3[item3 + 6]);
    out4[row4] = dot(-5.5f, 8.5f);
    __global uchar *pieces = (__global uchar *)(in3 + (item3 + 12));
    out4[row4 + 1] = asin(as_float(upsample(upsample(pieces[3], pieces[2]), upsample(pieces[1], pieces[0]))));
    out4[row4 + 2] = half_powr(fabs(in4[item3 + 20]), in4[item3 + 45]);
    out4[row4 + 3] = sin(in3[item3 + 28]);
    out4[row4 + 4] = tan(in3[item3 + 22]);
    out4[row4 + 5] = fast_normalize(in4[item3 + 4]);
    out[row2 + 2] = as_short8(as_ushort8(x) << as_ushort8((short8)((short)6))) | (x >> as_short8(as_ushort8((short8)((short)16)) - as_ushort8((short8)((short)6))));
    total[get_global_id(0)] = acc;
}
