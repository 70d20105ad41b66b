//@ case 1
//@ origin cldiverge 0.1.0 seed 1 case 2445 parent ebf1595339bccc8b steps atomic-shared data-table atomic-own
//@ buffer memory uchar[20] = 165
//@ buffer in int[64] readonly = -2147483647 2 -1 8191 4 -67108863 2147483647 2147483646 -515170 1646718576 -24358027 -11 -178528219 25550886 -2147483647 1 1030017999 128 6 2147483646 127 -1104832311 2 0 2147483646 -2147483647 64 -645067520 1680629696 1638065024 -3 -1 -1295792128 -1875937147 -2147483647 -1767192983 -1073741824 6 918768176 2147483646 -1143361984 -1665341495 0 -2 -1565086234 -4 -65537 -1 -7411 127 -959027292 -1786983 -2147483647 32769 14775 0 2147483647 -25048378 -7 -694157312 2147483647 6 32767 0
//@ buffer in2 uint[64] readonly = 320995328 8 4294967288 4294967292 3491860472 4294967294 33 17 4294967264 0 2577223023 165 4293225356 4292230916 4294934528 4294963201 4294967295 4160749567 65536 4278190080 4294967294 4208099071 4294963201 760369030 4076636 3664079552 255 16383 4294967264 1988708329 2972902152 504810 4294966659 4294967295 65535 8 4294966554 4294967295 238 262144 4294965377 0 0 644964 8388608 21 3308024349 2147483649 4294967290 1 2450861555 4294967294 25117224 1 6 0 4294967211 4294967295 7 4294967295 3956086738 8388608 1438971904 1
//@ buffer in3 char[64] readonly = -62 1 127 -128 -127 7 -1 62 -128 8 -8 2 1 32 126 -128 -1 -128 -9 0 -127 -1 15 2 1 89 39 5 1 4 14 -38 -10 0 15 -128 44 15 -96 -30 2 -17 -127 3 1 -35 1 15 -34 0 -6 63 -14 20 51 -128 0 47 -127 -127 -64 127 -113 2
//@ buffer out int[96]
//@ buffer out2 uint[32]
//@ buffer counters uint[4] = 256 4294967294 4294967294 8
//@ buffer counters2 uint[4] = 3794378979 4 1 4286082155
//@ buffer out3 float[48]
//@ buffer out4 float[80]
//@ buffer in4 float[64] readonly = 0.5 -3 2.5 4 4.5 -2.5 5 7.5 1 -3 1.5 10 10 8 8.5 -3 4 -3.5 1 8 0.5 -1 3 2.5 -2 3.5 5 4 5.5 4.5 8 -5 -6 -4 8 -3.5 -4.5 2.5 -4 -1.5 4.5 3.5 0.5 -4.5 4 2 7 7 2 5 -5 8.5 0 4.5 5.5 10 -4 0 0 5.5 -5.5 9 0 -4.5
//@ run memset0_8(memory, in, in2, in3, out, uint(4096), out2, counters, counters2, out3, out4, in4) global 16 local 8
__kernel void memset0_8(__global uchar *memory, __global int *in, __constant uint *in2, __constant char *in3, __global int *out, uint limit, __global uint *out2, __global volatile uint *counters, __global volatile uint *counters2, __global float *out3, __global float *out4, __global const float *in4) {
    __constant float table[3] = {-3.5f, 9.0f, -5.0f};
    size_t item = get_global_id(0);
    size_t row = item * 6;
    int t = max(in[item + 14] & in[item + 9], in[item + 22]);
    int t2 = ~(((uint)t ^ (uint)t) / 1u) != in2[item + 3];
    int t3 = t2;
    int t4 = convert_int_sat(in3[item + 11]);
    size_t item2 = get_global_id(0);
    size_t row2 = item2 * 2;
    uint v = (uint)get_global_id(0);
    size_t item3 = get_global_id(0);
    size_t row3 = item3 * 5;
    uint v2 = 0u;
    out4[row3] = in4[item3 + 13];
    out4[row3 + 1] = atomic_xchg(&out4[row3], table[2]);
    out4[row3 + 2] = atomic_xchg(&out4[row3], (float)get_group_id(2));
    out4[row3 + 3] = atomic_xchg(&out4[row3], table[2]);
    out4[row3 + 4] = out4[row3];
    v += (uint)t4;
    if ((in2[item2 + 5] & 7u) != 0) {
        size_t item4 = get_global_id(0);
        if (in2[item4 + 48] & 4u)
            atomic_sub(counters + t3, in2[item4 + 42] + v2);
        atomic_and(counters2 + ((uint)t3 & 3u), 128u >> 5u);
        goto label1;
    }
    size_t item4 = get_global_id(0);
    size_t row4 = item4 * 3;
    {
        for (size_t i = 0; i < ((uint)get_local_id(0) & 3u); i++)
            v2 += v * 2u + ((uint)i - v);
    }
    out3[row4] = table[t3];
    out3[row4 + 1] = table[2];
    out3[row4 + 2] = table[1];
label1:
    if (0 >= limit) {
        v2 += (uint)t ^ v;
        return;
    }
    if (v2 > 255u && get_local_id(0) >= get_local_size(0)) {
        v2 += v & in2[item2 + 48];
        return;
    }
    if (t3 >= (v2 & 3u) && t3 != 3) {
        if (in2[1] != in2[59]) {
            if ((v2 & 255u) == limit)
                return;
            v = v * 3u + v;
        }
        if ((uint)get_local_id(0) <= 1u && item >= limit)
            return;
    } else {
        if (0 >= limit)
            return;
        v2 += ((uint)t3 + (uint)t2) * ((get_global_size(0) & 7u) >= t2 || ((2u + v) & 1u) || (get_global_id(0) & 7u) != t2 ? in2[item2 + 13] : in2[item2 + 34]);
    }
    v ^= (uint)t4;
    out2[row2] = v;
    out2[row2 + 1] = v2;
    int t5 = t4;
    int t6 = clz(in2[item + 0] < (uint)t4);
    out[row] = t;
    out[row + 1] = t2;
    out[row + 2] = t3;
    out[row + 3] = t4;
    out[row + 4] = t5;
    out[row + 5] = t6;
    memory[get_global_id(0)] = 0;
}
