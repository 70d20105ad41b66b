//@ case 1
//@ origin cldiverge 0.2.0 seed 1 case 485 parent d175ac1014e7c870 steps host-small-launch host-follow-up host-constant-to-argument type-qualify
//@ buffer memory uchar[20] = 165
//@ buffer in int[100] = 0 65536 -37539003 1048576 -1949631826 -1048575 -958398464 0 2 317 -323205 -2147483648 -2147483648 8192 7 5 -2147483648 -33554431 -2147483648 2147483647 -12470215 -2147483647 0 -304365757 -16777217 1269339179 2138157906 792281088 -1 -66982900 65535 1010432617 1907034220 2147483647 0 -65537 -559599134 26992 65537 -15823767 -629930972 -1127055480 -4096 3364 -2 1 -1557823094 0 0 4 -3 2147483646 -1695016004 1 -782899416 -999619 6 -134217729 2147483646 -12473424 -1992294400 -1811005982 -3153 2078174636 -8 -4097 -1293406208
//@ buffer in2 int[256] readonly = -1817228163 -1374239962 -2995374 -195583707 -4194303 -2147483648 257 1817633167 1240745971 1998362651 2147483646 4045 -700120215 695124 -7 1 32769 -67108863 -1 257 116569804 1704998764 31 128 -213893058 -16383 824396791 -265104002 -2147483648 -2147483647 -1881241977 181764971 -1258252148 257 -421017952 -1140850688 -25 -4095 2147483646 1476395008 499584176 -3 -1702501279 -19 0 -865552896 -1073741825 -2091600128 2147483646 1559728930 2147483647 -1 127 1 2147483647 16777215 7 2017728599 -17 -2147483647 2049 1868693998 32769 -6735876 1911921355 257 176102674
//@ buffer out int[256]
//@ buffer copy int[256]
//@ run memset0_8(memory, in, in2, out, local(128), int(-418)) global 2 local 1
//@ run gather(out, copy) global 64 local 32
__kernel void memset0_8(__global uchar *memory, __global const int4 *in, __global const int4 *in2, __global volatile int4 *out, __local int4 *slots, int n) {
    __local int4 slots2[8];
    size_t item = get_global_id(0);
    size_t row = item * 4;
    int4 v = in2[item + 17];
    slots2[get_local_id(0)] = in2[item + 11];
    barrier(CLK_LOCAL_MEM_FENCE);
    slots[get_local_id(0)] = slots2[get_local_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    int4 array[25] = {(int4)(0), v, v, v, v, (int4)((int)get_local_id(0)), v, v, (int4)(4, 10, 7, -5), v, in2[item + 7], v, (int4)(n, 0x7fffffff, 0x753c7a7c, -0x7fffffff - 1), v, (int4)(-0x247b8a4), v, v, slots[get_local_id(0)], v, in2[item + 13], v, v, v, v, in2[item + 13]};
    uint i = 0;
    while (i++ < get_local_id(0))
        array[i] = v;
    out[row] = array[20];
    out[row + 1] = array[get_group_id(0)];
    out[row + 2] = array[get_local_id(0)];
    out[row + 3] = v;
    memory[get_global_id(0)] = 0;
}

__kernel void gather(__constant int4 *from, __global int4 *to) {
    to[get_global_id(0)] = from[get_global_size(0) - 1 - get_global_id(0)];
}
