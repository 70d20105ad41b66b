//@ case 1
//@ origin cldiverge 0.1.0 seed 1 case 254 parent memset0_8-failing.cl steps type-convert index-rotate arith-expression space-constant call-helper
//@ buffer memory uchar[20] = 165
//@ buffer in float[256] readonly = -1.5 9 3 8 -3 9.5 3 3.5 6 10 -2 7 9.5 1.5 -2.5 2 9.5 1 -0.5 7 2 -3 -3 1.5 -4 0 -5.5 3.5 1 3 4.5 8 0 8.5 6 9 4 1.5 -5 6 6.5 6 -5.5 3.5 7.5 -6 9.5 2.5 6 -1 -4.5 7.5 -5.5 -5 6.5 8 0 6.5 4.5 2 -3 5 0.5 9 -1 -6 -1.5
//@ buffer out uchar[256]
//@ buffer in2 uchar[256] readonly = 1 254 0 3 0 0 128 252 1 72 222 254 80 254 1 255 3 253 255 251 224 248 86 255 1 4 116 0 225 4 1 255 24 255 255 128 22 229 1 231 255 255 3 254 254 201 0 125 128 0 255 255 249 17 135 43 0 0 1 72 102 7 0 254 1 22 6
//@ buffer out2 float[128]
//@ buffer in3 ushort[256] readonly = 0 375 1 33752 65535 128 50176 6 10730 0 6 128 32768 6580 1 61441 65453 49761 129 65535 15 257 0 65534 46293 65534 25 2458 17 6648 16384 63571 50027 65534 2774 64579 26025 0 63395 65534 1 65024 65535 16384 65534 8193 65534 8 437 65534 270 1 64083 33686 1 0 17 28672 65535 21768 30727 42304 0 129 65535 255 65535
//@ buffer in4 uint[256] readonly = 148629931 1342177280 4294967295 5 2921368068 4294967252 1509949440 262145 4294967293 32768 3110138164 4294965770 0 524289 4294967295 52622843 3698811234 7 4026531840 4294967294 4294959103 9840 3758096384 2147483649 4294952327 4294967294 7 2147483648 127 303603527 4294967294 65537 4294967286 2034 3796813062 3 4294967203 4131491036 2800389507 64927489 4294967295 4294634344 1 1644167168 21 134217727 4294967295 4160749568 32769 3914030872 1 4294967294 4294967291 0 4294967294 2864234496 3242112167 1 60450 0 3075604258 4294967294 1426063360 4294967295 15 4261412865 0
//@ buffer out3 long[64]
//@ buffer out4 int[64]
//@ buffer in5 float[64] readonly = 0.5 9 1 -5 1.5 5.5 0.5 -6 -0.5 1 -2 7 9 1.5 -5 8 -4 3 1.5 4 -3.5 10 8.5 -5.5 6 -3.5 7.5 1.5 4.5 -2 5.5 8.5 1 8.5 0.5 2.5 -5 -1 1.5 4.5 -5.5 -6 -0.5 -1 -2 8 9.5 2.5 -3.5 9.5 -1 -0.5 -0.5 2.5 -4 6.5 -1.5 7.5 10 3.5 5.5 3.5 8.5 0
//@ buffer out5 float[80]
//@ buffer in6 float[64] readonly = -2 -1 -0.5 1 5.5 4 7.5 7.5 3.5 7.5 -4 8 0 6 1 1 9 7 -5 -5 3 9 -2.5 5 9.5 -1 9.5 0.5 -4 2 7.5 2.5 -6 4 3 -2 -4 6 -4.5 2.5 -3.5 9 4 -4.5 6 3 1.5 10 0.5 -2 -1 1.5 -0.5 -2.5 8.5 1.5 4 -6 -1.5 -4 0 -4 -2.5 -0.5
//@ buffer out6 float[64]
//@ buffer out7 short[64]
//@ buffer out8 uint[16]
//@ buffer in7 float[256] readonly = -3 -4 4.5 -2 3 1 7.5 -2.5 3.5 -3.5 7 4 -5.5 8.5 1.5 7 -5 -0.5 4.5 10 -3.5 -0.5 5 -6 -5 -1.5 -5 3 4.5 6.5 -6 2 3 9.5 0.5 -0.5 -3.5 -3 5.5 9.5 8 -1 4.5 8 1 3 6 8.5 4 3.5 10 10 1 0 -5.5 9.5 4.5 3 3.5 1 -3.5 -5.5 3.5 8 3.5 6 7
//@ buffer in8 short[256] readonly = -1 -7 63 2203 127 32767 -32767 32766 4095 1 128 63 129 -15771 -3163 127 1 11660 5995 -6169 -6 -16385 5066 1025 15 19212 -32767 23401 -1023 0 -30881 -32767 -32767 -32767 -2748 1173 4004 3620 -8 -1 129 10113 1 -1 32767 4012 32767 17 25104 128 1 4 -1 -32767 32767 32766 129 -1 -32768 -25411 2048 32766 -7 32766 -15649 -21240 17056
//@ buffer out9 float[16]
//@ buffer out10 short[16]
//@ run memset0_8(memory, in, out, in2, out2, in3, in4, out3, out4, in5, int(3), out5, in6, out6, out7, out8, in7, in8, uint(3), out9, out10) global 16 local 8
union U { uint a[3][2]; ushort b; volatile float c; };
struct S { short a __attribute__((aligned(4))); char8 b; union U c; };

static float3 helper(short3 *a, float a2, struct S *a3, __global const float3 *in7, __global const short3 *in8, uint n, __global float *out9, __global short *out10) {
    size_t item = get_global_id(0);
    size_t row = item;
    size_t row2 = item;
    float3 r = in7[item + 11];
    *a = as_short3(as_ushort3(*a) + as_ushort3(in8[item + 16] ^ in8[item + 20]));
    short3 t = *a;
    if (n == 2)
        a2 = fmax(a2, a2);
    float t2 = a2;
    short t3 = a3->a;
    barrier(CLK_LOCAL_MEM_FENCE);
    r = fmin(in7[item + 12], in7[item + 29]);
    out9[row] = t2;
    out10[row2] = (short)((short)(out10[row2] * (short)31) + t3);
    return r;
}

__kernel void memset0_8(__global uchar *memory, __constant float3 *in, __global uchar3 *out, __global uchar3 *in2, __global float3 *out2, __global ushort3 *in3, __global const uint3 *in4, __global long3 *out3, __global int3 *out4, __constant const float *in5, int n, __global float *out5, __global const float *in6, __global float3 *out6, __global short3 *out7, __global uint *out8, __global const float3 *in7, __global const short3 *in8, uint n2, __global float *out9, __global short *out10) {
    size_t item = get_global_id(0);
    size_t row = item * 4;
    size_t item2 = get_global_id(0);
    size_t row2 = item2;
    size_t row3 = item2;
    size_t row4 = item2;
    short3 x = (short3)((short)get_group_id(0));
    struct S x2 = {(short)row, (char8)((char)-2, (char)5, (char)11, (char)1, (char)10, (char)11, (char)-6, (char)7), {{{(uint)item, (uint)item}}}};
    float3 result = helper(&x, in6[item2 + 1], &x2, in7, in8, n2, out9, out10);
    out6[row2] = result;
    out7[row3] = x;
    out8[row4] = x2.c.a[2][get_global_size(0) & 1u];
    size_t item3 = get_global_id(0);
    size_t row5 = item3 * 5;
    float t = in5[item3 + 0];
    float t2 = t - fabs(in5[item3 + 44]);
    float t3 = (float)get_local_id(0);
    float t4 = (float)(11 + (int)get_group_id(0)) + fabs(get_group_id(0) < n ? in5[item3 + 34] : in5[item3 + 2]);
    float t5 = in5[item3 + 4];
    out5[row5] = t;
    out5[row5 + 1] = t2;
    out5[row5 + 2] = t3;
    out5[row5 + 3] = t4;
    out5[row5 + 4] = t5;
    size_t row6 = item * 2;
    size_t row7 = item;
    size_t row8 = item;
    memory[get_global_id(0)] = 0;
    out[row] = convert_uchar3_rtz(fabs(in[item + 9]));
    out2[row6] = convert_float3(in2[item + 4]);
    out[row + 1] = convert_uchar3_sat(in3[item + 3]);
    out[row + 2] = convert_uchar3_sat(in4[item + 20]);
    out2[row6 + 1] = convert_float3_rtn(in2[item + 10]);
    out[row + 3] = as_uchar3(in2[item + 40]);
    out3[row7] = convert_long3_sat(in2[(item + 2 - 1) % 16 + 2]);
    out4[row8] = convert_int3(in2[item + 0]);
}
