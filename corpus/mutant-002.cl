//@ case 1
//@ origin cldiverge 0.1.0 seed 1 case 2666 parent 7f4a8dfb83745768 steps type-swizzle index-variable-type sync-exchange sync-exchange arith-mix host-constant-to-argument loop-off-by-one space-helper
//@ buffer memory uint[36] = 2774143540
//@ buffer in long[128] readonly = 33554432 16383 -67108865 -512 -2199023255553 5980780305148018688 4208282775986281 -4 18035 -9 -1755184450952488612 -4335641752984616960 48969323281848496 9223372036854775806 2374213 9223372036854775806 -1920019980980584448 2700593864382385186 9223372036854775806 1277533935053868884 -9223372036854775808 -26319495515389 -9223372036854775807 -9223372036854775808 6333630388413399040 1 9223372036854775806 -9223372036854775807 9223372036854775806 -5105279513380309271 7061644215716937728 2147483649 -1 1 -6351877680823738553 673616101898482848 9223372036854775806 4158770124211349066 9223372036854775806 -33554432 -5 3855565866527419223 -593750390905952583 -7512975 -2860549759172272103 -137438953471 -9223372036854775808 -747309855292 2408292514934931456 1 67108863 -4398046511105 -9007199254740991 -24910972 9223372036854775806 65537 -9223372036854775807 34359738367 -6305499898812825600 -256 -4838602893959907669 9223372036854775807 -146818879567010799 1919931120744757409 5812356457856815104 9223372036854775806 65535
//@ buffer out short[16]
//@ buffer out2 long[32]
//@ buffer out3 uint[16]
//@ buffer in2 ushort[68] = 65531 65534 16192 1 0 0 256 51865 65534 1 43247 26583 0 9253 17969 2049 65025 9 23705 981 16384 65530 65535 14097 65530 1024 128 65533 0 65534 255 168 65534 15 63488 65534 3 129 61622 8020 21376 65534 0 27872 49229 16 65471 20492 255 65487 416 8 8 7 65535 2048 32768 65507 33563 33755 8 65534 6 65528 65534 65535 1
//@ buffer out4 float[8]
//@ buffer in3 float[256] readonly = -inf 449748.47 12.177019 -182.5 -60.673332 0.22430156 -268596.1 32767.998 6.724037 392.83127 40.648933 8388609 103.49999 -204.5 32767.998 1.1754944e-38 2.0000002 9.651342e+23 1.8713896 -7 46.76823 6.4573874 65504 -128.00002 3678226.2 12.838322 -3.3262562e+25 0 7.5 4.294968e+09 6.682722e-09 1.1754944e-38 0.18682337 0.03543479 2.3767716e+19 -4 1 251.50002 40.800365 1.5942407e+19 5.6028237 13.016875 0 0.4529254 4 -6.206679 0.17138182 1.7247889 7.4900403 1.7004303e+12 105.16723 0.12871338 8 0.29547298 0 2 2.0760968 0.2888595 1.1754944e-38 0.32913756 -32767.998 132.49998 25.195337 1.2394411e+14 189.49998 1.9373527e+29 -1.1431732e-06
//@ buffer out5 ushort[33]
//@ buffer in4 int[68] = 56237755 -1979229087 -1 65537 -16383 -1 2147483646 -19392351 2147483646 -16384 134217728 -1689597083 -31 2147483647 -2147483647 0 65 428423778 2147483646 1 728273349 1138432256 1452856458 -1 127 2147483646 0 2063956 -289669120 -131073 -1044549176 -33921169 -293 129 -2147483647 255 -32768 1073741824 4 131071 -1301645935 32768 65636717 2147483646 -2147483647 -1392508928 0 2147483646 -2091646469 134217728 -536870911 4 -181810 -268435455 -2147483647 -4 2147483647 257 346420377 -2147483648 -2147483647 -7 -325985617 3 650171103 2147483646 -455081984
//@ buffer out6 int[41]
//@ buffer in5 ushort[1024] readonly = 1 61392 65535 65528 65534 33 4095 36369 1 1 24539 65533 35584 1 0 453 1 65534 63489 65521 65530 65281 29373 4956 0 8147 32768 64652 19166 4 17 65535 65534 7408 65534 65532 8191 17 12188 65503 1 1 1 107 65534 4137 16 1024 32767 51449 49676 65523 57343 64 53890 32770 40211 1 0 65534 64864 65529 32767 61439 65535 65520 54844
//@ buffer out7 ushort[768]
//@ buffer in6 float[128] readonly = 7 -6 3.5 6 0 1.5 -4.5 7.5 4 -2.5 -2.5 8.5 5.5 -4.5 10 10 4.5 -2.5 1 -3.5 -3 9.5 0.5 -4 5.5 9.5 -5 -4.5 1.5 2 6 -4.5 5.5 4.5 -2 -3.5 2 2 -2 8 -2.5 -6 5.5 0.5 7.5 1.5 0 7 9.5 -4 -6 8 1.5 1.5 6.5 -2.5 1 4 -6 9 -2.5 1.5 0.5 5.5 4.5 10 -3
//@ buffer in7 float[256] readonly = 4 -6 10 7.5 4.5 -5.5 -5 10 1.5 -4 -5.5 10 -2 6 -1.5 5.5 3.5 4 -2 -2 -3 -3 3.5 7 9 8.5 6.5 9 -2.5 6 -5.5 -0.5 3 2.5 5 9 9 2.5 8.5 8.5 -3.5 9.5 8.5 7 7.5 1 9.5 2.5 3.5 5.5 -4 2.5 5.5 6.5 7 6 2.5 2.5 6 3.5 9 3 3 2.5 9 7.5 -4.5
//@ buffer out8 float[64]
//@ buffer in8 uint[128] readonly = 4294967295 4294967295 4294705152 4294966617 0 1 4294967295 4294967295 4294967292 1003647489 784 3221225472 4294967255 206686 0 3519024665 128 9891 4294967288 6 4288299993 1 4249728551 4294966896 1815852527 65535 0 4194304 1048577 65537 4293918720 3856164001 1 3221225472 129 255 4294967295 4294967294 160700 3574467827 4294967294 106590 134217728 454589 4294967295 4281989886 257 1 1575552898 5 1073741824 4270600538 211154199 1270 4294967263 3237301361 37 2097153 1500246016 2049 14725594 4294836225 1132954455 5 513 4294967294 1
//@ buffer out9 float[16]
//@ buffer in9 ushort[128] readonly = 9900 2 5 65535 65531 20542 65532 0 65528 0 1 65527 0 5 65527 65534 65528 7 42408 32 65531 1 21952 5383 1 65533 65519 65535 56327 9026 65529 2 9 1 65535 65535 7 8 16 1 1 3 58970 17 37888 65528 9313 64512 15 0 12075 1 65535 65533 65531 54879 512 7 32072 65532 31 1 1 15 1477 1025 1
//@ buffer out10 ushort[16]
//@ buffer in10 char[64] readonly = -128 126 -4 8 80 126 3 1 87 -1 8 -4 0 8 1 -128 88 -3 3 -3 -127 8 1 9 1 25 42 -104 -95 0 -127 0 0 126 -1 127 8 -75 11 127 -3 -127 -128 -128 -128 1 -128 9 -127 64 104 2 28 94 0 8 0 -4 -127 27 -31 79 3 -88
//@ buffer out11 char[8]
//@ run memset0_128(memory, in, out, out2, out3, in2, out4, in3, out5, in4, out6, in5, out7, in6, in7, out8, in8, out9, local(16), in9, out10, local(4), in10, out11, int(4)) global 8 local 4
static __global ushort2 *element(__global ushort2 *base, size_t at) {
    return base + at;
}

__kernel void memset0_128(__global uint4 *memory, __global const long2 *in, __global short2 *out, __global long2 *out2, __global uint2 *out3, __global ushort *in2, __global float *out4, __global const float3 *in3, __global ushort *out5, __constant int *in4, __global int *out6, __global ushort16 *in5, __global ushort16 *out7, __global float2 *in6, __global const float3 *in7, __global float3 *out8, __global uint2 *in8, __global float2 *out9, __local ushort2 *tile, __global ushort2 *in9, __global ushort2 *out10, __local char *tile2, __global const char *in10, __global char *out11, int n) {
    size_t item = get_global_id(0);
    size_t row = item;
    size_t row2 = item * 2;
    size_t row3 = item;
    memory[get_global_id(0)] = (uint4)(0);
    out[row] = convert_short2_sat(in[item + 6]);
    size_t item2 = get_global_id(0);
    size_t row4 = item2;
    out4[row4] = vload_half((uint)row2 & 3u, (__global half *)in2 + ((uint)row & 3u));
    vstore_half3_rtp(in3[item2 + 16], item2, (__global half *)out5 + 1);
    size_t item3 = get_global_id(0);
    int row5 = item3 * 6;
    ushort16 x = in5[item3 + 2];
    ushort16 x2 = in5[item3 + 3];
    ushort16 t = x;
    ushort16 t2 = convert_ushort16_sat(convert_short16(x2));
    out7[(size_t)row5] = x;
    out7[(size_t)row5 + 1] = x2 * x2;
    barrier(CLK_LOCAL_MEM_FENCE);
    ushort16 t3 = sub_sat((ushort16)((ushort)row2), x);
    ushort16 t4 = (ushort16)((ushort)4, (ushort)8, (ushort)10, (ushort)6, (ushort)9, (ushort)7, (ushort)10, (ushort)6, (ushort)5, (ushort)9, (ushort)0, (ushort)5, (ushort)9, (ushort)2, (ushort)8, (ushort)10);
    out7[(size_t)row5 + 2] = x2 * t2;
    out7[(size_t)row5 + 3] = t * (ushort16)((ushort)get_group_id(0));
    out7[(size_t)row5 + n] = t3 * in5[item3 + 34];
    out7[(size_t)row5 + 5] = t4;
    vstore4(vload4((uint)row2 & 3u, in4 + ((uint)row2 & 3u)), item2, out6 + 1);
    size_t item4 = get_global_id(0);
    size_t row6 = item4 * 2;
    size_t item5 = get_global_id(0);
    size_t row7 = item5;
    int own = (int)get_local_id(0);
    size_t item6 = get_global_id(0);
    size_t row8 = item6;
    tile[own] = *element(in9, item5 + 43) + in9[item5 + 52];
    char v = (char)0;
    char i = 0;
    while (i++ < ((uint)t4.s1 & 3u) + 1) {
        size_t own2 = get_local_id(0);
        tile2[own2] = (char)(in10[item6 + 38] + v);
        barrier(CLK_LOCAL_MEM_FENCE);
        char held = tile2[get_local_size(0) - 1 - own2];
        barrier(CLK_LOCAL_MEM_FENCE);
        v = (char)((char)(v * (char)31) + held);
    }
    out11[row8] = (char)(v ^ (char)row4);
    barrier(CLK_LOCAL_MEM_FENCE);
    out10[row7] = tile[own];
    size_t row9 = item4;
    out2[row2] = convert_long2_rtz(in[item + 4]);
    float2 v2 = in6[item4 + 52];
    float3 v3 = in7[item4 + 4];
    v2 += (float2)(0.0f) + v2;
    v2 = v3.zx;
    out8[row6].x += -(float)get_local_id(0);
    v2 += v3.yz;
    v2 = v3.yz;
    v3.yx += shuffle(v2, in8[item4 + 36]);
    out9[row9] = v2;
    out8[row6 + 1] = v3;
    out2[row2 + 1] = convert_long2_sat_rtz((float2)(6.1035156e-05f));
    out3[row3] = convert_uint2_sat(in[item + 30]);
}
