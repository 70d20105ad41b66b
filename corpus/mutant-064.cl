//@ case 1
//@ origin cldiverge 0.1.0 seed 1 case 2051 parent memset0_32-working.cl steps data-table call-kernel type-convert sync-nest
//@ buffer memory uint[20] = 2774143540
//@ buffer out ushort[32]
//@ buffer out2 uint[128]
//@ buffer out3 long[16]
//@ buffer in ulong[256] readonly = 17718744230819528704 1 18446743156770196960 4611 2147483647 3026418949592973312 1 5207059221208125486 15954460623013466142 18446743443623697559 18446744073709551614 18442240474082181121 32767 8589934591 18410715276690587649 1 18446744073709291047 1 32769 1152921504606846976 2147483648 18446406205565971017 32768 18446744073709551615 1099511627776 487 1 4194303 0 18446744073709551611 32768 18446744073709551614 12124220877134888960 16171581836957319168 32768 1 12374638136285950601 1 18446744073709551614 4294967297 3140543951511652523 42413452746570057 18446744073709551615 18446744073709551615 29139 15149147527883933548 18446744073709551615 0 16140901064495857665 0 23719289359954 18446743798831644671 6313056920099656671 4 1 0 18446744073709551609 1 18446708889337462784 9295429630892703744 1 18446744073709551614 1 32768 65535 9 32767
//@ buffer out4 long[192]
//@ buffer in2 long[256] readonly = 32769 -134217728 2 32767 -3578209646976464512 2147483649 -9223372036854775807 3439 -9223372036854775807 6694199974508363776 4294967296 2671676723191802645 6644622594896879990 -9223372036854775807 32769 2147483647 3775835590419105769 -2 9223372036854775806 -8867491161044833 -1 0 7 -7493973254274733057 -9223372036854775807 -17592186044415 -8693940003033968702 9223372036854775807 -2902911463072169576 1363351628219940864 -9223372036854775807 -72057594037927935 -9223372036854775808 288230376151711744 9223372036854775807 562949953421311 -1 180401508352271 65537 67752146980 32768 -3804675098344501887 8796093022207 -9223372036854775807 -1152921504606846975 1 65535 -6086965551510638531 -6792797404929196032 -209623512203440 -9223372036854775808 4234861319293637371 1 65536 -33554432 1152921504606846975 -2 -8796093022209 -9223372036854775808 65535 65537 -6495021070218569228 5357310293979430912 9223372036854775806 7943367520197656576 505599944156488752 -34359738369
//@ buffer out5 float[64]
//@ buffer total uint[16]
//@ buffer in3 int[64] readonly = 4 32767 255 -1789886464 170432257 -1 -2097151 -2147483647 1 -262143 -2147483647 257 -1233868997 -2147483648 1048577 -511596910 1 1 -2065281208 -468960512 0 1327256170 -1293461360 1810321125 0 680840738 -1048575 0 -2147483647 762571389 -2147483647 -850355 -8388608 -664729 779614780 2147483646 -2147483647 1885077504 -1024 1 819388741 8192 129 -8 -1 1 129 2 -2147483648 -1 2135150049 -2048 -2147483648 -1 -1610612736 129 31 2147483646 -1 -3 436207616 0 1048575 -1440533102
//@ buffer out6 uint[32]
//@ buffer out7 ushort[128]
//@ run memset0_32_outer(memory, int(3), out, out2, out3, in, out4, in2, out5, total, in3, out6, uint(4096), out7) global 16 local 8
struct S { ushort a; uint4 b; };
__constant struct S table[7] = {{(ushort)1}, {(ushort)0, (uint4)(0xffbfffffu, 0xffde18c7u, 0xfffffffcu, 0u)}, {(ushort)0, (uint4)(0u)}, {(ushort)65517, (uint4)(0xdac4fu, 0xf0efce25u, 0xfffffffeu, 0x34c80000u)}, {(ushort)0}, {(ushort)127}, {(ushort)0, (uint4)(0u)}};

__kernel void memset0_32(__global uint *memory, int n, __global ushort *out, __global uint4 *out2, __global long *out3) {
    size_t item = get_global_id(0);
    size_t row = item * 2;
    size_t row2 = item * 2;
    size_t row3 = item;
    out[row] = table[n].a;
    out[row + 1] = table[4].a;
    out2[row2] = table[5].b;
    struct S row4 = table[n];
    out3[row3] = (long)row4.a;
    out2[row2 + 1] = row4.b;
    memory[get_global_id(0)] = 0;
}

__kernel void memset0_32_outer(__global uint *memory, int n, __global ushort *out, __global uint4 *out2, __global long *out3, __constant ulong3 *in, __global long3 *out4, __global const long3 *in2, __global float3 *out5, __global uint *total, __global int *in3, __global uint *out6, uint limit, __global ushort2 *out7) {
    uint acc = 0u;
    size_t item = get_global_id(0);
    size_t row = item * 3;
    size_t item2 = get_global_id(0);
    size_t row2 = item2 * 2;
    size_t row3 = item2 * 4;
    size_t row4 = item;
    ushort2 array[4] = {(ushort2)((ushort)0), (ushort2)((ushort)0), (ushort2)((ushort)0), (ushort2)((ushort)0)};
    uint v = 0u;
    for (int i = 0; i < v % 5u; i++) {
        if (get_local_id(0) >= get_local_size(0))
            return;
        for (int i2 = 0; i2 < get_global_id(1); i2++)
            out6[row2] = out6[row2] * 31u + (uint)(in3[item2 + 26] < in3[item2 + 22]);
    }
    for (short i = 0; i < n; i++) {
        if (get_group_id(0) == i && (acc & 255u) > limit)
            continue;
        array[0xffeb93b1u & 3u].yx ^= (ushort2)((ushort)i);
        acc = v;
    }
    out7[row3] = array[0];
    out7[row3 + 1] = array[1];
    out7[row3 + 2] = array[2];
    out7[row3 + 3] = array[3];
    out6[row2 + 1] = v;
    out4[row] = convert_long3_sat(in[item + 2]);
    out4[row + 1] = convert_long3(in2[item + 30]);
    out5[row4] = convert_float3(in2[item + 8]);
    out4[row + 2] = convert_long3_rtn((float3)(3.5f));
    memset0_32(memory, n, out, out2, out3);
    total[get_global_id(0)] = acc;
}
