//@ case 1
//@ origin cldiverge 0.1.0 seed 1 case 2080 parent ac6b046520e4bca1 steps index-flatten index-pointer index-variable-type sync-barrier sync-async
//@ buffer memory uchar[20] = 165
//@ buffer in long[128] readonly = 2147483649 9088425910762323968 1 6 6420713801284321280 -4097 1 -1783501555118608 1 1 -9223372036854775807 6464891650692097548 108130717 65537 -274877906943 32767 -274877906945 8159398076013421396 -1257379118 9223372036854775807 -33 -4 44811229691867959 72057594037927935 67108864 -1 -3 -1 9223372036854775806 3 -437141344056356373 -3562405672536007377 36028797018963967 -491469025314197289 2147483648 2147483649 2838031530017561216 16346069 2251799813685247 -9223372036854775807 -1 -1925182798495219712 6472834953602314978 -5 -488 3568124657500172854 -7926335344172072960 7 4913570583615373312 137438953473 4294967296 -8420781982817 4294967295 -4200125622011297792 0 -10747 -4867372821030177404 32767 -16777216 -9223372036854775807 9223372036854775806 9223372036854775807 -9223372036854775808 -2529 -5147799092037943296 9040781728582467584 34271827532
//@ buffer out uint[768]
//@ buffer out2 ushort[192]
//@ buffer out3 long[48]
//@ buffer out4 float[16]
//@ buffer out5 ushort[32]
//@ buffer in2 uint[1024] readonly = 65535 3204750291 4294967256 4293330409 5 0 4294967295 1576816941 3309394304 234729955 69382369 919438139 1048577 3300469024 1 257 4294967295 1 74724096 29706310 0 2748674534 1193542580 1157627904 2036133509 1 4294967295 4294959103 262144 2 3485106624 132120576 3611373569 4294967290 4294967294 2147483647 1527994602 895789572 4294443008 1002438656 32769 2486033402 267991 1 4294967295 4294967295 4093640704 1 4294967294 1 1879048192 0 3493855232 4278190080 0 920873274 1450004678 3 1548250287 1388113308 16777217 128 4294967281 32767 0 4294967295 4293495189
//@ buffer out6 long[32]
//@ buffer out7 uchar[16]
//@ buffer out8 ushort[32]
//@ buffer in3 uint[192] = 0 0 4294443008 1 63 1 4294967020 1 4294967294 4294963199 560 4045211989 4294967295 4026531840 1 0 256 31 3503185920 3758096385 1 255086167 0 2683079340 4294967253 4294967294 4294956559 1 1749645690 4286578689 32769 23592960 4294965012 4294967295 3221225471 3 2020843044 3222274048 3388506550 65537 32768 1 65536 4294967294 4294967295 4294967295 1111 1427466992 32767 7 0 4288580733 1 402218295 4294967295 1 1257177992 2655155968 1 4294967294 4294924180 128 128 4281733883 2629589682 2 585757966
//@ buffer out9 uint[128]
//@ buffer out10 uint[384]
//@ run memset0_8(memory, in, out, out2, out3, out4, out5, in2, out6, out7, out8, local(256), in3, out9, out10) global 16 local 8
struct S { uchar a; };
struct S2 { uint16 a; ushort4 b[1]; struct S c; };
struct S3 { struct S2 a; };
struct S4 { short2 a; uchar b; uchar c[6]; };
struct S5 { struct S4 a; uchar b[6]; char c; };
struct S6 { char a[1][2][1]; struct S5 b; float c[1][3][6]; };

static struct S3 helper(long2 a, struct S6 a2, ushort2 *a3, __constant uint16 *in2, __global long2 *out6, __global uchar *out7, __global ushort2 *out8, __local uint8 *tile, __global const uint8 *in3, __global uint8 *out9, __global uint8 *out10) {
    size_t item = get_global_id(0);
    size_t row = item;
    size_t item2 = get_global_id(0);
    size_t row2 = item2;
    event_t event = async_work_group_copy(tile, in3, 8, 0);
    wait_group_events(1, &event);
    out9[row2] = out9[row2] * (uint8)(31u) + tile[(uint)item & 7u];
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    event_t event2 = async_work_group_strided_copy(out10 + get_group_id(0) * 24, tile, 8, 1, 0);
    wait_group_events(1, &event2);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    size_t row3 = item;
    size_t row4 = item;
    struct S3 r = {{(uint16)(0u), {(ushort4)((ushort)0)}, {(uchar)112}}};
    long2 t = a;
    uchar t2 = a2.b.b[4];
    *a3 = (ushort2)((ushort)t2) ^ (ushort2)((ushort)t2);
    *a3 = convert_ushort2(t) - (ushort2)((ushort)3, (ushort)10);
    ushort2 t3 = *a3;
    r.a.c.a = (uchar)((uchar)get_num_groups(0) * (uchar)a.x);
    if (((uint)get_global_id(0) & 7u) >= 0)
        r.a.a = in2[item + 6] + convert_uint16(t3.s1101110000001101);
    r.a.b[0] = t3.yxyx * convert_ushort4(t.yxyx);
    barrier(CLK_LOCAL_MEM_FENCE);
    out6[row] = as_long2(as_ulong2(as_long2(as_ulong2(out6[row]) * as_ulong2((long2)(31L)))) + as_ulong2(t));
    out7[row3] += t2;
    out8[row4] += t3;
    return r;
}

void outlined(__global uchar *memory) {
    memory[(get_global_id(1) * get_global_size(0) + get_global_id(0)) % get_global_size(0)] = 0;
}

__kernel void memset0_8(__global uchar *memory, __global const long2 *in, __global uint16 *out, __global ushort4 *out2, __global long *out3, __global float *out4, __global ushort2 *out5, __constant uint16 *in2, __global long2 *out6, __global uchar *out7, __global ushort2 *out8, __local uint8 *tile, __global const uint8 *in3, __global uint8 *out9, __global uint8 *out10) {
    size_t item = get_global_id(0);
    size_t row = item * 3;
    size_t row2 = item * 3;
    size_t row3 = item * 3;
    size_t row4 = item;
    uchar row5 = item;
    struct S6 x = {{{{(char)0}, {(char)0}}}};
    ushort2 x2 = (ushort2)((ushort)60491, (ushort)65535);
    struct S3 result = helper(in[item + 3], x, &x2, in2, out6, out7, out8, tile, in3, out9, out10);
    out[row] = result.a.a;
    out2[row2] = result.a.b[0];
    out3[row3] = (long)result.a.c.a;
    struct S3 result2 = helper(in[item + 3], x, &x2, in2, out6, out7, out8, tile, in3, out9, out10);
    out[row + 1] = result2.a.a;
    out2[row2 + 1] = result2.a.b[0];
    out3[row3 + 1] = (long)result2.a.c.a;
    struct S3 result3 = helper(in[item + 3], x, &x2, in2, out6, out7, out8, tile, in3, out9, out10);
    out[row + 2] = result3.a.a;
    out2[row2 + 2] = (result3.a.b + 0 + 1)[-1];
    out3[row3 + 2] = (long)result3.a.c.a;
    out4[row4] = x.c[0][1][4];
    out5[(size_t)row5] = x2;
    outlined(memory);
}
