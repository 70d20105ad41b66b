//@ case 1
//@ origin cldiverge 0.1.0 seed 1 case 1981 parent 69ea5d867b1eb660 steps host-required-group host-add-dimension host-required-group host-required-group arith-split sync-nest
//@ buffer memory uint[36] = 2774143540
//@ buffer in ushort[68] = 34688 4 17 128 26340 65530 24576 1 3420 65529 27910 0 8 28 37208 8 65534 0 86 65528 47 1761 65534 16 65535 49139 65533 61440 255 5 65531 4096 9901 65532 127 1 63395 65535 63488 12940 29686 61541 1 34139 1 8383 1 54 2048 65534 15 0 1848 59177 65530 128 257 30694 65534 32769 15454 61735 0 129 8 65529 128
//@ buffer out float[32]
//@ buffer in2 float[512] readonly = -1.0102102e-28 16777215 5.9604645e-08 5 1 0 3.3662592e+09 3.4558504 7.076139e-12 7.5 16777218 -282.50003 6.5 21.499998 -172.5 -inf 3250.785 -21.500002 0 -0.5 25.628126 -9.223373e+18 -65536.01 287.5 65536.01 -10.1307955 156.49998 7.5 0.21022072 65.50001 -1.1240644e+15 231.50002 121.5 -6.051687e-29 147.50002 3.1661394e-09 2.924416 1.602323e+34 52.27582 0.06833775 1.9902647e-17 125.88992 -65520 -263.49997 0.13001865 8.403302e-34 -3.05877e+27 1372563.9 -115.10797 5.8954506 0.50000006 8.1903174e+14 -10.60191 14.494514 1.1090977e+11 -1.588191e+26 2 50.073326 3.488418 1.6201774e+28 1.832064e+22 1.8725704 0.017293166 3.4205976 217.5 1.1754944e-38 -50.305317
//@ buffer out2 ushort[73]
//@ buffer in3 uchar[68] = 224 1 65 4 255 255 76 212 51 0 1 230 232 148 0 5 1 255 32 3 0 225 2 1 1 1 1 255 254 88 5 2 254 124 241 224 53 250 248 255 99 1 254 2 216 202 253 2 198 254 65 1 237 128 16 53 1 66 254 4 1 2 0 255 73 0 0
//@ buffer out3 uchar[33]
//@ buffer in4 uchar[64] readonly = 230 254 254 1 1 153 208 253 84 73 255 40 0 48 1 248 9 139 4 242 254 255 15 134 32 1 0 74 0 145 1 194 54 255 104 12 2 3 255 62 255 243 245 128 128 247 253 248 228 1 9 254 254 2 255 7 102 192 193 242 16 254 64 227
//@ buffer out4 uchar[8]
//@ buffer in5 float[128] readonly = -5.5 7.5 1 -3.5 -1 5 4.5 2.5 3.5 8.5 0.5 -6 6.5 4 9.5 6.5 -4 -5 -1 -3 -3.5 10 -2.5 7.5 9 -2.5 -2.5 5.5 -3.5 5 10 2.5 -0.5 -1 7.5 -1 6.5 7.5 2.5 1.5 1.5 -4.5 2 1 9 2 3.5 -5 9 -4.5 5.5 -1 1.5 -4.5 1.5 -4 -1 1.5 9 8 7 1.5 7 -3 3 -5.5 -1
//@ buffer out5 int[16]
//@ buffer out6 float[48]
//@ buffer in6 float[128] readonly = -3.1415927 0.73616534 1.5707964 -0.9338982 -87.50001 16.047977 -7.293206 172.24976 -inf -0.25722104 0.4784748 2.5 11.629618 120.50001 -5.601052 2.5157156 172995616 1.8947139 0.10943321 11.034117 32.824615 1 1.1754944e-38 -0.5 1.4207729 2.860676e+28 -2.6390398 6.1035156e-05 -5.9604645e-08 -0.16806687 0.1701087 3.435683 -1.5 5.9604645e-08 234.50002 2.8137193 0.2078257 0.5706088 65520 2.450502e-08 6.5 0.09137117 0.084481806 1 5 1.5707964 3.1415927 0.0023854747 1.1754944e-38 2.147484e+09 -2.533551e+19 -7 5.333009 -57.73622 14.170474 -4 4.8317337 -1 3.4028235e+38 -95.63989 -2.5950004e+14 0 -107.187 -9.808915e-09 -92.69528 3 -1.1754944e-38
//@ buffer in7 uint[64] readonly = 1 4294967293 7 32769 4294966272 4293918721 4294967086 369098752 17 1073741824 128 4294967295 8 3839193740 4194305 4294411308 67108863 67108865 1 198393523 703803738 32768 127 1 4267468075 1416953856 2009357166 269654649 4294967294 2147483648 4294967295 0 1258808094 1044948992 1 0 0 4063843754 4294967284 32767 536870912 4294967295 4294966784 65536 2311061504 4294967295 4294967047 4294967295 1746543104 268435455 4294963200 1635117793 65535 2952790016 1 256 1669332992 0 161228990 4294950911 16340 1782363597 4294967294 3051028276
//@ buffer out7 uint[8]
//@ run memset0_128(memory, in, out, in2, out2, in3, int(1), out3, int(2), in4, out4, local(4), in5, out5, out6, in6, in7, uint(2), uint(2), uint(4096), out7) global 4x2 local 4x1
__constant long table[8] = {7, 6, 5, 4, 3, 2, 1, 0};

__constant long *element(__constant long *base, size_t at) {
    return base + at;
}

__kernel __attribute__((reqd_work_group_size(4, 1, 1)))
void memset0_128(__global uint4 *memory, __constant ushort *in, __global float3 *out, __global float8 *in2, __global ushort *out2, __constant uchar *in3, int n, __global uchar *out3, int n2, __constant uchar *in4, __global uchar *out4, __local uchar *pool, __global float2 *in5, __global int2 *out5, __global float2 *out6, __global const float2 *in6, __global const uint *in7, uint n3, uint n4, uint limit, __global uint *out7) {
    __local uchar tile[4];
    size_t item = (get_group_id(1) * get_num_groups(0) + get_group_id(0)) * (get_local_size(0) * get_local_size(1)) + (get_local_id(1) * get_local_size(0) + get_local_id(0)) + get_global_offset(0);
    size_t row = item;
    __global float *pieces = (__global float *)(out + row);
    float3 whole = vloada_half3(get_local_id(1) * get_local_size(0) + get_local_id(0), (__constant half *)in);
    pieces[1] = whole.y;
    pieces[2] = whole.z;
    pieces[0] = whole.x;
    vstorea_half8_rtz(in2[item + 45], item, (__global half *)out2);
    vstore3(vload3(1, in3 + ((uint)table[n] & 3u)), item, out3 + 0);
    size_t item2 = get_global_id(1) * get_global_size(0) + get_global_id(0);
    size_t row2 = item2;
    pool[get_local_id(1) * get_local_size(0) + get_local_id(0)] = (uchar)0;
    for (uint i = 0; i < n2; i++) {
        int own = (int)(get_local_id(1) * get_local_size(0) + get_local_id(0));
        tile[own] = in4[item2 + 22];
        barrier(CLK_LOCAL_MEM_FENCE);
        uchar held = tile[4 - 1 - own];
        barrier(CLK_LOCAL_MEM_FENCE);
        tile[own] = held;
        barrier(CLK_LOCAL_MEM_FENCE);
        size_t item3 = get_global_id(1) * get_global_size(0) + get_global_id(0);
        size_t row3 = item3;
        size_t row4 = item3 * 3;
        out6[row4] = remquo(in5[item3 + 12], in5[item3 + 54], &out5[row3]);
        float2 second = (float2)(0.0f);
        out6[row4 + 1] = modf(in6[item3 + 11], &second);
        size_t item4 = get_global_id(1) * get_global_size(0) + get_global_id(0);
        size_t row5 = item4;
        out6[row4 + 2] = second;
        uint v = 0u;
        v += in7[item4 + 38] + 0u;
        for (uint i2 = 0; i2 < get_num_groups(0); i2++) {
            v += i;
            if (n2 > n3)
                for (int i3 = 0; i3 < n4; i3++)
                    v ^= i;
            if (row4 >= limit)
                return;
        }
        for (int i2 = 0; i2 < n; i2++) {
            if ((uint)item3 % 5u)
                break;
            v = v * 3u + i;
            if ((uint)get_global_id(0) == (uint)get_local_size(1)) {
                v = v * 3u + in7[item4 + 21];
                break;
            }
            v += (uint)item3 + (uint)row3;
        }
        out7[row5] ^= v;
        pool[get_local_id(1) * get_local_size(0) + get_local_id(0)] += tile[4 - 1 - own];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out4[row2] = pool[get_local_id(1) * get_local_size(0) + get_local_id(0)];
    memory[(size_t)*element(table, 7 - (get_global_id(1) * get_global_size(0) + get_global_id(0)))] = (uint4)(0);
}
