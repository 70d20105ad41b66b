//@ case 1
//@ origin cldiverge 0.1.0 seed 1 case 861 parent memset0_128-working.cl steps call-outline call-outline call-helper data-union
//@ buffer memory uint[36] = 2774143540
//@ buffer in int[64] readonly = -1 2147483647 -257387 -1 7 1226349382 2048 545380146 -581797443 -144016911 262145 -33 0 32767 2147483646 -1 113741779 -16384 2147483647 1036978668 -512 -6 2147483646 0 -660534016 2147483647 -15 -1 0 1 -4 0 -255 -2147483647 33 2 0 -25 127 1 603979776 3791 -3 32769 1199570944 -47181 -2147483647 1718 137778619 -131729719 1385870007 -1174282640 -33554432 1419500368 -2147483647 0 -2147483647 -2147483648 1635306773 -2 -526483876 19 2115 32768
//@ buffer in2 int[1024] readonly = -19686 1074911212 -47280105 -3685 2147483647 65537 332905105 -2147483647 665124864 -525180265 128 -1634819426 31 2147483646 -1921571721 -196335446 -240 -1573719296 -2147483648 2 1660420096 -1200488448 715447295 -392623 -505435754 -256 1073741824 -2147483647 -4 513 128 -97 2147483646 2147483646 4 -9 2147483647 -138340027 7114346 1154308478 -2147483648 -2147483648 -536870913 868531200 717185749 0 479291040 2107038092 974121245 -98425782 0 509742 2147483646 32767 590544296 -262143 -2147483647 -1656361382 -36835883 2147483646 -702207259 -2147483647 2147483646 -9152098 2147483646 -1967158 -1330753236
//@ buffer out uint[8]
//@ buffer out2 char[16]
//@ buffer out3 long[32]
//@ buffer in3 char[128] readonly = -2 -65 -124 -1 2 -12 8 -3 52 -3 15 52 -127 96 1 74 0 -25 -15 -6 3 -10 84 7 16 -80 -13 -127 17 63 -1 -2 87 -7 3 -1 101 -119 -50 1 -2 -16 127 0 -1 0 -127 -127 -127 -29 -8 31 -3 1 -4 -3 17 -20 -1 5 -63 1 -1 4 6 -4 44
//@ buffer in4 int[64] readonly = 1025 134217727 -1 2047 -2147483647 32540067 32769 -173588294 -177136025 1003281284 2147483646 -6 8 -2147483647 8388608 2962934 4096 265574102 -2147483648 2147483647 1014712 134217728 -2147483648 -1073741824 -33 32769 32767 935940631 128 32768 32767 -2147483647 524287 0 -2049 5 -46007549 63 -3 2147483647 -2147483648 1105069567 524287 -1474857424 -16 2147483646 255 101840351 6 885520480 127 511 -154465163 -2147483647 -8388609 1 -1986 -63 -7 885347092 2147483647 255 1342177280 2147483646
//@ buffer out4 int[8]
//@ buffer out5 int[128]
//@ buffer out6 long[32]
//@ buffer in5 uint[64] readonly = 4294967292 151400663 1 4294967295 138238510 7 255 4270021205 65537 3758096384 523690 2020465109 475797721 4294967295 451767333 6 4294963199 4294967295 26 559551160 32769 4294967294 78776835 1073741824 4294965248 1 127 1032192256 0 85894179 4294967295 8388609 3996381662 13567 4294967294 4278190081 429937696 134217729 0 4294967295 0 1025 4294967294 1 3758096385 1 323847347 4294901760 2147483648 4294967294 4294779715 65535 4294967289 65536 55574528 4154827078 552145633 4294967294 4294965105 4294967288 132537 3221225472 4291462850 1970995200
//@ buffer in6 int[64] readonly = -921789141 0 927536903 808112 2147483646 -8932819 1591173674 1501242487 -876460834 -10874590 -435156413 2116555275 17 -2147483647 1857096448 257 -536870911 -5 939723113 -2147483647 -3 -832584609 -2 -262143 -1477415145 -2147483647 1 -40 32769 513 129 33554431 -2147483648 2147483646 772800512 129 32767 1841065686 -1048575 1604 -67108864 2147483647 0 7 -151672832 -2147483647 -269967953 -524287 -1048576 -2147483648 506173828 128 -1670332122 -701904128 1720522433 -4 -268435455 -16656 -1 -2147483648 -67108864 2 264 2147483646
//@ buffer out7 uchar[64]
//@ buffer in7 uchar[512] readonly = 3 254 255 30 223 5 0 152 255 5 5 174 238 0 9 147 4 3 255 227 4 8 81 0 121 1 5 246 254 9 1 1 246 188 0 250 4 251 0 0 16 172 1 226 1 103 254 251 3 252 14 0 32 16 35 5 208 146 0 68 254 32 249 241 1 248 31
//@ buffer out8 int[8]
//@ buffer out9 long[8]
//@ run memset0_128(memory, in, in2, out, out2, out3, in3, in4, out4, out5, out6, in5, in6, out7, int(3), in7, out8, out9) global 8 local 4
union U { long a; int b[2]; uchar8 c; };

static uint helper(char2 *a, int a2, int16 a3, long4 *a4, __global char2 *in3, __global int *in4, __global int *out4, __global int16 *out5, __global long4 *out6, __global const uint *in5, __global const int *in6, __global uchar8 *out7, int n, __constant uchar8 *in7, __global int *out8, __global long *out9) {
    size_t item = get_global_id(0);
    size_t row = item;
    size_t row2 = item;
    size_t row3 = item;
    uint r = (uint)a3.s6;
    *a = as_char2(as_uchar2((char2)((char)get_local_id(0))) - as_uchar2(in3[item + 52]));
    char2 t = *a;
    int t2 = a2;
    a3 = as_int16(as_uint16(a3) + as_uint16((int16)((int4)(-5, -6, 0, -6), (int8)(a2), t2, t2, t2, in4[item + 13])));
    if ((uint)t.x > (uint)t.y)
        a3 = convert_uint16(t.s0000110110110110) < (uint16)((uint)get_local_id(0)) ? a3 : (int16)(-5);
    size_t item2 = get_global_id(0);
    size_t row4 = item2;
    size_t row5 = item2;
    size_t row6 = item2;
    int16 t3 = a3;
    union U u = {-1L};
    u.b[in5[item2 + 5] & 1u] = any((int)get_local_id(0));
    u.b[0] = (int)((uint)u.b[0] + (uint)hadd(in6[item2 + 10], (int)row2));
    u.b[1] = all((int)item);
    out7[row4] = out7[row4] * (uchar8)((uchar)31) + u.c;
    if ((in5[item2 + 5] & 7u) != n)
        u.c = u.c + convert_uchar8((char8)((char)get_global_id(0)) != (char8)((char)r));
    u.c = (uchar8)((uchar)r) % (in7[item2 + 7] | (uchar8)((uchar)1));
    u.c = abs_diff((uchar8)((uchar)r), (uchar8)((uchar)row2));
    out8[row5] = (int)((uint)(int)((uint)out8[row5] * (uint)31) + (uint)u.b[1]);
    out9[row6] = (long)((ulong)(long)((ulong)out9[row6] * (ulong)31L) + (ulong)u.a);
    long4 t4 = *a4;
    r = (uint)t4.w + (uint)get_local_id(0);
    out4[row] = (int)((uint)(int)((uint)out4[row] * (uint)31) + (uint)t2);
    out5[row2] = as_int16(as_uint16(as_int16(as_uint16(out5[row2]) * as_uint16((int16)(31)))) + as_uint16(t3));
    out6[row3] = as_long4(as_ulong4(as_long4(as_ulong4(out6[row3]) * as_ulong4((long4)(31L)))) + as_ulong4(t4));
    return r;
}

void outlined2(__global uint4 *memory) {
    memory[get_global_id(0)] = (uint4)(0);
}

void outlined(__global uint4 *memory, __global int *in, __constant int16 *in2, __global uint *out, __global char2 *out2, __global long4 *out3, __global char2 *in3, __global int *in4, __global int *out4, __global int16 *out5, __global long4 *out6, __global const uint *in5, __global const int *in6, __global uchar8 *out7, int n, __constant uchar8 *in7, __global int *out8, __global long *out9) {
    size_t item = get_global_id(0);
    size_t row = item;
    size_t row2 = item;
    size_t row3 = item;
    char2 x = (char2)((char)-64, (char)-32);
    long4 x2 = (long4)(0L);
    uint result = helper(&x, in[item + 46], in2[item + 6], &x2, in3, in4, out4, out5, out6, in5, in6, out7, n, in7, out8, out9);
    out[row] = out[row] * 31u + result;
    out2[row2] ^= x;
    out3[row3] = as_long4(as_ulong4(as_long4(as_ulong4(out3[row3]) * as_ulong4((long4)(31L)))) + as_ulong4(x2));
    outlined2(memory);
}

__kernel void memset0_128(__global uint4 *memory, __global int *in, __constant int16 *in2, __global uint *out, __global char2 *out2, __global long4 *out3, __global char2 *in3, __global int *in4, __global int *out4, __global int16 *out5, __global long4 *out6, __global const uint *in5, __global const int *in6, __global uchar8 *out7, int n, __constant uchar8 *in7, __global int *out8, __global long *out9) {
    outlined(memory, in, in2, out, out2, out3, in3, in4, out4, out5, out6, in5, in6, out7, n, in7, out8, out9);
}
