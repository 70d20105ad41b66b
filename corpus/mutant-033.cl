//@ case 1
//@ origin cldiverge 0.1.0 seed 1 case 546 parent f87a6e02c1c70060 steps space-constant call-helper space-stage-private
//@ buffer memory uint[36] = 2774143540
//@ buffer total uint[8]
//@ buffer in uint[64] readonly = 4294967295 7 4294967295 4294967233 4282876099 124020 4103686750 4294967295 1376573900 4294967288 3186543333 4294967294 1 8 1083933946 8 1840706226 4294963543 4294965011 632778605 9 1 4294967294 4294967295 1 1 3681639948 1 4294967294 1 56623104 4097838575 129 2792957678 4190972399 4294705151 3 1 181720453 4290772992 4294967293 1 4294967295 116191543 1 920834196 4294967294 1744831261 4294966813 1082864603 65537 4287577247 4294966272 1540288025 767762117 3158495232 65535 0 4294967294 4294967295 0 2932183776 4294967017 336023287
//@ buffer in2 long[256] readonly = 0 1456192845455293761 -1048576 -1 3 2927067247853699072 4189372594287401984 7128657855263981614 4097 4771597832038460630 9223372036854775806 9223372036854775806 -9223372036854775808 6514901511152477411 -22311927394529139 -18014398509481983 65537 4 -9223372036854775808 -32769 5478662140437920447 49856787146587918 9223372036854775806 -2 -9223372036854775807 -5201205964238117006 -9223372036854775808 379 2994893752201379840 -262857729781974394 -347569575116836405 -9223372036854775807 -38964760510513 -9223372036854775808 0 -2904266128324820992 0 -1025675799 -7368016159446516450 0 31 4294967297 -9223372036854775808 -432336324 9223372036854775806 26 -33554432 0 -1 -5675446204485839473 1 0 -1 3 -2 -2789308579646104961 2147483647 7696651763176177664 4165096425590300682 16384 0 -218022734853505637 -1545830616322558032 5044140747829336687 104511609025456 -6341068275337658368 4
//@ buffer out uint[48]
//@ buffer out2 long[32]
//@ buffer out3 int[256]
//@ buffer out4 ulong[8]
//@ buffer in3 int[1024] readonly = -142 -1 -6 262143 666894336 -2147483648 -6417161 2147483646 -2147483647 127 7 -2147483648 88838 1 75 2147483646 -2 127 -134217727 338721876 -263610 257 -791540085 -440401920 127 134217729 -2147483648 2147483647 -2147483648 -108813726 -4095 1808060762 52103 2 15033 2147483647 -317900711 1577413888 129 2147483646 335544320 -1 -1491576256 2097152 -1190008538 1 -88935 -103 1738079363 -709675800 -16384 17 -1 -10859593 -262143 -2147483647 -33554432 -1040187392 -1 4 -5 -3 -5 -134217729 -163 3 -2147483647
//@ buffer out5 ulong[8]
//@ run memset0_128(memory, total, in, in2, out, out2, out3, out4, in3, out5) global 8 local 4
struct S { uchar a; uint b; ulong c; };

int16 helper(struct S *a, __global const int16 *in3, __global ulong *out5) {
    size_t item = get_global_id(0);
    size_t row = item;
    int16 r = in3[item + 44];
    ulong t = a->c;
    r = as_int16(as_uint16((int16)((int)t)) - as_uint16(in3[item + 20]));
    out5[row] ^= t;
    return r;
}

__attribute__((noinline)) void outlined(uint *common, uint *in, uint *v, long3 *v2, uint acc, __global uint *out, size_t row, uint *array, __global long3 **out2, size_t row2, __global uint4 *memory, __global uint *total, __global int16 *out3, __global ulong *out4, __global const int16 *in3, __global ulong *out5) {
    *common = *common * 3u + ((~(in[13] >> 9u) & 4u ? in[9] : in[9]) & in[24]);
    barrier(CLK_GLOBAL_MEM_FENCE);
    if ((get_global_size(0) & 7u) < get_local_size(2))
        *v ^= (uint)((int)get_local_id(0) - (int)get_num_groups(0));
    (*v2).z = (long)((ulong)(*v2).z + (ulong)(long)acc);
    out[row] = *common;
    out[row + 1] = array[0];
    out[row + 2] = array[1];
    out[row + 3] = array[2];
    out[row + 4] = array[3];
    size_t item = get_global_id(0);
    size_t row3 = item * 2;
    size_t row4 = item;
    struct S x = {(uchar)178, 0u, 0xffffffffffffffd3UL};
    int16 result = helper(&x, in3, out5);
    out3[row3] = as_int16(as_uint16(as_int16(as_uint16(out3[row3]) * as_uint16((int16)(31)))) + as_uint16(result));
    int16 result2 = helper(&x, in3, out5);
    out3[row3 + 1] = as_int16(as_uint16(as_int16(as_uint16(out3[row3 + 1]) * as_uint16((int16)(31)))) + as_uint16(result2));
    out4[row4] ^= x.c;
    (*out2)[row2] = *v2;
    out[row + 5] = *v;
    memory[get_global_id(0)] = (uint4)(0);
    total[get_global_id(0)] = acc;
}

__kernel void memset0_128(__global uint4 *memory, __global uint *total, __constant uint *in, __constant long3 *in2, __global uint *out, __global long3 *out2, __global int16 *out3, __global ulong *out4, __global const int16 *in3, __global ulong *out5) {
    uint own[64];
    for (uint i = 0; i < 64; i += 1)
        own[i] = in[i];
    uint acc = (uint)get_global_id(0);
    size_t item = get_global_id(0);
    size_t row = item * 6;
    size_t row2 = item;
    uint common = own[10];
    uint array[4] = {common, acc, own[item + 53], common};
    long3 v = (long3)((long)common);
    uint v2 = array[common & 3u];
    for (int i = 0; i < (get_global_size(0) & 3u); i++)
        v = as_long3(as_ulong3(v) + as_ulong3(as_long3(as_ulong3((long3)((long)array[get_local_id(0)])) + as_ulong3(in2[item + 7]))));
    barrier(CLK_GLOBAL_MEM_FENCE);
    common += mul24(rotate(own[49], own[17]) >> 8u, own[41] >> 8u);
    outlined(&common, own, &v2, &v, acc, out, row, array, &out2, row2, memory, total, out3, out4, in3, out5);
}
