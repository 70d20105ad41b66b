//@ case 1
//@ origin cldiverge 0.1.0 seed 1 case 1023 parent memset0_16-failing.cl steps call-helper loop-few-trips call-outline data-pointer
//@ buffer memory ushort[20] = 42330
//@ buffer in float[1024] readonly = -2 -2 0.5 0 -1.5 10 7 0 -6 3 4.5 5 0.5 -0.5 -5 1 -3.5 5.5 -2.5 -2.5 -4.5 1.5 -1 -5.5 -4 -4 4 2 5.5 -1.5 -5 -5.5 2.5 4 0 1 7 5.5 9.5 9 7.5 8 -4 -4 -2 -6 5 9 1 9 9 -1.5 -3 -1 3 2.5 -4.5 0.5 9.5 -4.5 -2 3.5 -3.5 1.5 -0.5 1 2.5
//@ buffer in2 long[64] readonly = 0 609757620605063958 0 9223372036854775806 -36028797018963969 28167732 -8217519457380073472 -19112 -1 -4 -3702293193823463875 9975944215 -3971455880368478512 -4169613520239058944 9223372036854775807 65537 -1 9223372036854775806 -8191 -2498940294651921811 -88783409434841 1 32767 -7396822846694415691 65536 -9223372036854775808 -9223372036854775807 -131073 -1099511627777 -9223372036854775807 -5174929086149518991 -7659807396271489024 -32 -3928260 0 -96105226161187650 -2631836572387787367 -1 9223372036854775806 2147483649 3333313350627632959 -7232781001557016576 -1 -9223372036854775807 2147483649 5126310826601375305 1499646036795195392 -6127301224665448448 9223372036854775806 -705786386335285371 9223372036854775806 1 1 5369545576692056064 1 32769 -549755813887 -75082 9108776782024547386 65535 0 7053095140363936254 32769 1
//@ buffer in3 float[64] readonly = -1 5 -0.5 7.5 0.5 5 -1 4 7 4.5 1 -5.5 3.5 -0.5 -6 3.5 8 -0.5 -5.5 7 8.5 10 1 2.5 5.5 -6 -3.5 -2 2.5 8 8.5 8 1.5 0 4 -0.5 -4 8.5 1 -0.5 6.5 5.5 3.5 2 -5.5 7 8.5 7.5 4.5 0 9.5 -6 0 6 -4.5 -3.5 -2.5 3 0 0.5 9.5 1.5 7.5 9
//@ buffer in4 float[128] readonly = 5.5 1 1 3.5 2.5 8 3 6 -5.5 -3.5 6.5 -6 -5.5 -3 0 3 -1 0 -1 4 8.5 4 1.5 5 1 -6 4 -1 4.5 10 -5.5 -1 6.5 3 7.5 -5 2.5 1.5 -4.5 -0.5 2.5 7.5 1.5 6.5 -1.5 -1 -5 2 7.5 -5 6 -1 5.5 -3 -3 9.5 4.5 8.5 -1 -0.5 6 0 7.5 -4 5 -5 -5.5
//@ buffer out char[32]
//@ buffer out2 long[16]
//@ buffer in5 long[64] readonly = 6 1266133805488308356 -288230376151711744 -989183957377456578 6269584963068067362 -9223372036854775807 0 -7962740823356584235 -7126218644671569619 7701767478764985413 65537 -9223372036854775807 -1593549 -8 -1 27621148885991 65536 -2367452034 9223372036854775807 3106747 -2878970042261700608 6 7479476379704280541 -3264225717323328132 -127 -4665729213955833856 -105497147557271228 6 4294967295 -2978332173516114344 -9223372036854775807 -716418532 1 -1 261334323114 -9007199254740993 144115188075855873 1 4294967297 -6014557302353297408 0 938198978330099712 -2199023255551 1895498798187846802 -5672345900852121143 1 59 2147483648 -1820579766241591296 -1 -8193 32769 7036430397833014778 9223372036854775807 2147483648 3411782782987098176 -9223372036854775807 9223372036854775807 5128461564322152448 4611686018427387904 65535 -8830432969366700032 0 4294967295
//@ buffer in6 float[64] readonly = 5.5 -4.5 5 0 2 2.5 5 -4 -2.5 10 6.5 6.5 10 -2 5 3.5 8 4.5 -4 9.5 2.5 -4.5 -2.5 -5.5 6 9 2 3.5 -3.5 -2.5 3.5 3.5 6 10 7.5 3 -4.5 -5 -6 -5 6.5 0 7.5 -5 2 2.5 -4 2 -3 -5.5 0.5 -2.5 3 -4 3.5 8 8 -2 -3.5 -1.5 -4.5 -4 -3 6
//@ buffer in7 uint[64] readonly = 0 4294967294 4294967294 246368595 421610538 4 262143 674737607 4294967294 0 4294967295 3061505938 3866630575 4294967294 100718059 4294967294 2083297026 1 3021604053 1 134217728 93682 4294901759 2147483648 65536 4294967295 181075328 0 21978485 4294963200 0 4160749569 4294967294 4294967290 4271561985 4294967294 65536 1 4294967294 65536 53255 0 925 2097151 5 4227858433 65535 3 4294967294 0 4294950912 1 3840922151 4294967294 1737174514 4294967292 6 2702563217 745013248 4293048685 1274987520 0 3273353258 4294967294
//@ buffer out3 uint[32]
//@ buffer in8 char[64] readonly = 127 0 -10 -3 -33 -96 -5 -4 28 4 -48 -127 -24 96 15 43 -9 -67 -3 -127 -127 64 6 15 17 -1 -1 1 2 84 127 -49 -64 -119 -1 -127 -128 126 -123 -127 77 126 7 4 -64 1 -127 127 4 -30 68 -7 -63 3 -103 126 -1 4 1 127 -13 32 -37 -16
//@ buffer out4 float[32]
//@ buffer rows ulong[96]
//@ buffer rows2 ulong[96]
//@ buffer out5 int[16]
//@ buffer out6 ulong[80]
//@ run memset0_16(memory, in, in2, in3, in4, out, out2, in5, in6, uint(2), in7, out3, int(4096), in8, out4, rows, rows2, out5, out6) global 16 local 8
struct S { long a; };

__attribute__((noinline)) void outlined(char *r, long t, __global float2 **out4, size_t row, float2 t2) {
    *r = (char)((char)t % (char)-127);
    (*out4)[row] = t2;
}

static char helper(float16 a, struct S *a2, float a3, float2 a4, __global const long *in5, __global float *in6, uint n, __global uint *in7, __global uint *out3, int limit, __global char *in8, __global float2 *out4) {
    size_t item = get_global_id(0);
    size_t row = item * 2;
    size_t row2 = item;
    char r = (char)0;
    float16 t = a;
    a2->a = (long)((ulong)-3L * (ulong)in5[item + 42]);
    long t2 = a2->a;
    a3 = in6[item + 36] * a3;
    a3 = a3 + 6.5f;
    float t3 = a3;
    a4 = fabs((float2)(3.5f, 6.0f));
    float2 t4 = a4;
    for (long i = 0; i < 2; i++) {
        out3[row] = out3[row] * 31u + ((uint)t2 + in7[item + 8]);
        out3[row + 1] ^= abs((uint)i);
        if (get_group_id(0) == limit)
            break;
    }
    r = (char)(r + (char)(in8[item + 11] + (char)t2));
    outlined(&r, t2, &out4, row2, t4);
    return r;
}

__kernel void memset0_16(__global ushort *memory, __constant float16 *in, __global long *in2, __constant float *in3, __constant float2 *in4, __global char *out, __global long *out2, __global const long *in5, __global float *in6, uint n, __global uint *in7, __global uint *out3, int limit, __global char *in8, __global float2 *out4, __global ulong *rows, __global ulong *rows2, __global int *out5, __global ulong *out6) {
    size_t item = get_global_id(0);
    size_t row = item * 2;
    size_t row2 = item;
    struct S x = {in2[item + 13]};
    char result = helper(in[item + 2], &x, in3[item + 14], in4[item + 2], in5, in6, n, in7, out3, limit, in8, out4);
    out[row] = result;
    char result2 = helper(in[item + 2], &x, in3[item + 14], in4[item + 2], in5, in6, n, in7, out3, limit, in8, out4);
    out[row + 1] = result2;
    out2[row2] = x.a;
    size_t item2 = get_global_id(0);
    size_t row3 = item2;
    size_t row4 = item2 * 5;
    __global ulong *row5 = rows + item2 * 6;
    __global ulong *row6 = rows2 + item2 * 6;
    __global ulong *p = n < in7[50] ? row5 + get_local_size(0) % 3u : row6 + n;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = 0; i < n; i++) {
        ulong t = row5[get_global_id(0) & 3u] + 3UL;
        *p++ = t;
    }
    out5[row3] = p == row5 + n;
    out6[row4] = *p;
    out6[row4 + 1] = row6[get_global_id(0) & 3u];
    out6[row4 + 2] = row5[get_local_id(0) & 3u];
    out6[row4 + 3] = row6[n];
    out6[row4 + 4] = row5[in7[item2 + 28] & 3u];
    memory[get_global_id(0)] = 0;
}
