//@ case 1
//@ origin cldiverge 0.1.0 seed 1 case 1393 parent 3a2965217279fefd steps arith-operators arith-math
//@ buffer memory uint[20] = 2774143540
//@ buffer in int[512] readonly = -625665308 2147483646 725760718 65537 -1913767721 1 21777514 -2139567936 2147483647 2147483646 -1 1193279488 16777216 2 -64 129 -268435457 -18839 128 -16777217 0 -669 1081853323 32768 255 -172790174 763519488 -256 -496727025 -279339 2147483647 -828706132 2147483647 2147483646 -1 1025 -9 -529807719 -2147483648 65536 800704744 268435455 -2055850473 -38 10 6 402 -16 -1 1392508928 0 -2147483648 -268435456 -1668284416 -2147483647 257 1 -1608747205 1393663185 129 -1281620966 -65536 -1678245888 -1958262591 -268435456 -3673 4096
//@ buffer out ushort[128]
//@ buffer out2 uchar[128]
//@ buffer out3 float[128]
//@ buffer out4 long[128]
//@ buffer out5 ulong[128]
//@ buffer total uint[16]
//@ buffer rows int[96]
//@ buffer rows2 int[96]
//@ buffer in2 int[64] readonly = 257 -1 128 -188639840 3 -2147483648 95150510 7 131071 -3 1885 -2147483648 -56492578 696 -4592160 2147483647 831432561 -2 268435456 -32767 65536 -131071 2147483646 1655240611 0 2 2 -2147483647 1165578994 -342441453 -2147483647 -2008479920 1070840473 -1 -367060445 -16777217 1 1945083904 102660125 2147483647 -1 2147483646 1441616257 -589699281 524287 -466555038 1073741825 127 2147483646 2147483647 -121292509 398 2147483646 32769 -7 152107289 16777216 -1 -222539180 0 -1 -1006632960 -1 -30632
//@ buffer out6 int[96]
//@ buffer in3 long[512] readonly = -262145 -9801 -3656359947471421440 -8929901143471947776 -9223372036854775807 9223372036854775806 0 8822822047559532029 -2 -144115188075855873 144115188075855873 6 4358056173690159104 -9223372036854775808 -6342862939797011849 4294967295 0 1 131071 -75 -8511387673078629567 255 -9223372036854775807 -9223372036854775808 -9223372036854775807 9223372036854775807 -1755935806284890112 -1908481 -1048575 0 65535 -1 1840323249425519548 0 2088592275419430912 2147483649 4369439197742041004 4294967296 -3 -7770560638 65536 -25682 1 -9223372036854775807 3406681438108531968 34359738369 -9223372036854775808 -3 121007422619765 -1 15213 4833675698088443904 -6156773884559705316 -2935 65536 -1704069896964677686 -8053784272805695781 4294967297 -7 9223372036854775807 66944819538331560 -67108864 -16777215 8796093022209 -1 -9223372036854775808 3571583035285438464
//@ buffer out7 long[640]
//@ buffer in4 float[256] readonly = -5.1373047e+23 1.5875967 -4.2913437 -4 206.50002 65520 -0.6943638 4.5035994e+15 6 5.9604645e-08 1.5 2.4747174 29.266317 -180.50002 -305.64282 0.76169616 -8.5 40.38767 -4.4736905 5.9604645e-08 -0.084428295 2.5 -16777216 inf 291.49997 0.20501626 -142664048 0.035056774 -14.023948 101561.16 -8.780689 1.1754944e-38 -11.279383 -1.8446743e+19 -1 -8.843107e+23 9.0072e+15 23.499998 6.1766877 37.298058 9.007199e+15 -119.224594 112.50001 4.5 -0.0 23.299593 54.27771 2.0551997e-05 -2.1474836e+09 4.294968e+09 1.5516717 -2.5303848 3.1578014 1.1754944e-38 -0.5 7 -264.50003 -inf 0.113037735 1.9999999 261.49997 5.074495e-27 -65.49999 0.79804957 -67.49999 -5.5 6.1035156e-05
//@ buffer out8 float[448]
//@ buffer out9 int[64]
//@ buffer in5 float[256] readonly = 5.5 4.5 7.5 -2 10 7.5 -1.5 -2 -4 3 -5 2.5 -1 -3.5 -4.5 -3 7.5 -3 3.5 0 4.5 -2 3 -1 -2.5 -2.5 1.5 -2.5 6.5 8 -0.5 4.5 3 -2 -5 10 4.5 7 -1 -4.5 -0.5 -3 1.5 4 -1.5 3.5 -6 -5.5 9 1.5 0.5 9.5 5.5 -2 4.5 8.5 0.5 -2 7.5 7 4 7.5 6.5 -3.5 -2.5 7 3.5
//@ run memset0_32(memory, in, out, out2, out3, out4, out5, total, rows, rows2, in2, out6, in3, out7, in4, out8, out9, in5) global 16 local 8
__kernel void memset0_32(__global uint *memory, __global int8 *in, __global ushort8 *out, __global uchar8 *out2, __global float8 *out3, __global long8 *out4, __global ulong8 *out5, __global uint *total, __global int *rows, __global int *rows2, __global const int *in2, __global int *out6, __global long8 *in3, __global long8 *out7, __global const float3 *in4, __global float3 *out8, __global int3 *out9, __global const float3 *in5) {
    uint acc = 0u;
    size_t item = get_global_id(0);
    size_t row = item * 6;
    size_t item2 = get_global_id(0);
    __global int *row2 = rows + item * 6;
    __global int *row3 = rows2 + item * 6;
    __global int *p = get_local_id(0) == 0 ? row2 + 1 : row3 + 1;
    size_t i = 0;
    while (i++ < 2) {
        int t = (int)((uint)row2[(uint)i & 3u] + (uint)in2[item + 43]);
        *p++ = t;
    }
    out6[row] = p == row2 + get_group_id(0);
    out6[row + 1] = *p;
    out6[row + 2] = row3[3];
    out6[row + 3] = row2[get_local_id(0) & 3u];
    out6[row + 4] = row3[get_global_id(2)];
    out6[row + 5] = row2[acc & 3u];
    size_t row4 = item2;
    size_t row5 = item2;
    size_t row6 = item2;
    size_t row7 = item2;
    size_t row8 = item2;
    memory[get_global_id(0)] = 0;
    out[row4] = convert_ushort8_sat_rtp(in[item2 + 39]);
    out2[row5] = convert_uchar8_sat(in[item2 + 0]);
    size_t item3 = get_global_id(0);
    size_t row9 = item3 * 5;
    out3[row6] = convert_float8_rtz(in[item2 + 38]);
    out7[row9] = !in3[item3 + 10];
    out7[row9 + 1] = in3[item3 + 4] % ((in3[item3 + 40] & (long8)(-3L)) | (long8)(1L));
    out7[row9 + 2] = in3[item3 + 46] % ((in3[item3 + 5] & (long8)(-3L)) | (long8)(1L));
    out7[row9 + 3] = !in3[item3 + 1];
    out7[row9 + 4] = in3[item3 + 18] % (((long8)(-0x125813f9619L, 0x400000000L, 0x1000000000L, -2L, 0x668da0d700000000L, -0x22d4b65dc8e7326eL, -0x7f5704375a9ac340L, 0x7ffffffffffffffeL) & (long8)(-3L)) | (long8)(1L));
    for (int lap = 0; lap < get_group_id(0) + 1; lap++) {
        out4[row7] = convert_long8_sat(in[item2 + 33]);
        size_t item4 = get_global_id(0);
        size_t row10 = item4 * 7;
        size_t row11 = item4;
        out5[row8] = convert_ulong8_sat(in[item2 + 5]);
        out8[row10] = acos(in4[item4 + 14]);
        out8[row10 + 1] = round(in4[item4 + 21]);
        out8[row10 + 2] = log10(in4[item4 + 41]);
        out8[row10 + 3] = minmag(in4[item4 + 14], in4[item4 + 30]);
        out8[row10 + 4] = acosh(in4[item4 + 13]);
        out8[row10 + 5] = atan2((float3)(7525844.5f, -81.5f, -8388609.0f), (float3)(-13.8035f, -1.5707964f, 3.300476e-17f));
        out9[row11] = as_int3(as_uint3(as_int3(as_uint3(out9[row11]) * as_uint3((int3)(31)))) + as_uint3(isinf(in4[item4 + 13])));
        out8[row10 + 6] = cross(in5[item4 + 43], in5[item4 + 13]);
        total[get_global_id(0)] = acc;
        acc = acc * 31 + (uint)lap + 1;
    }
}
