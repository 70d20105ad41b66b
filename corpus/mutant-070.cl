//@ case 1
//@ origin cldiverge 0.2.0 seed 1 case 74 parent memset0_16-failing.cl steps index-pointer sync-nest
//@ buffer memory ushort[20] = 42330
//@ buffer in uint[64] readonly = 703 31983290 4294884642 3221225472 4294967291 0 4294967294 4294967289 4294967289 1 4294967274 4294856392 4294967295 6697496 65536 4294967295 0 6918193 1 0 1812662629 1242400184 15 8193 0 4294725200 1 32768 4294967295 4 4294967294 4294967294 32768 2608032996 593507461 123362839 3465421968 1048576 0 4 2147483648 1 316613 4294967294 2100032073 4294967295 0 3397916028 4294960048 256 257 4294967294 4294967295 128 65535 100856753 127 512 129 1 4160749569 3 4238058120 3781427200
//@ buffer in2 int[256] readonly = -255 -176 -2147483647 -2147483647 -2 16777217 2147483646 -32769 1393542052 -2147483648 1255723818 -1 2147483647 255 -1012092326 2147483646 4 -4 1 -2147483647 2110877696 2147483646 4097 -177344725 129 390705383 2147483647 -2147483647 8 -512 32767 4 167772160 506345896 -132 80 -1073741823 131073 -1 2147483646 -3217062 60226959 32767 -2147483648 32768 -1637225062 564727424 -65537 256 65772 128 825752174 256 -1413644020 -1486428470 2147483646 -1339900690 1875684538 1 -1854211859 -1658502780 -873096512 -2147483647 2 -2147483648 9 1168851966
//@ buffer out uint[48]
//@ run memset0_16(memory, in, in2, uint(4096), int(3), out) global 16 local 8
__kernel void memset0_16(__global ushort *memory, __global const uint *in, __global const int3 *in2, uint limit, int n, __global uint *out) {
    __global ushort *place = memory + get_global_id(0);
    size_t item = get_global_id(0);
    size_t row = item * 3;
    *place = 0;
    uint common = in[11];
    uint v = common;
    uint v2 = 0u;
    if (((uint)in2[item + 26].y & 1u) && (0xfffffffeu & 255u) > limit) {
        v2 ^= v * in[item + 29];
        return;
    }
    if (get_num_groups(0)) {
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        if (get_local_id(0) == limit)
            return;
        if ((ushort)common < (ushort)v2)
            v2 += hadd(v, common);
        size_t i = 0;
        do {
            if (i) {
                for (size_t i2 = 0; i2 <= get_local_id(0); i2++)
                    v2 ^= max(in[item + 25], v) % (0u | 1u);
            } else {
                barrier(CLK_LOCAL_MEM_FENCE);
                barrier(CLK_GLOBAL_MEM_FENCE);
                v2 = clamp(v / (v | 1u), 0xfe67dc96u, max(0xfe67dc96u, in[item + 17]));
            }
        } while (++i < n);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    out[row] = common;
    out[row + 1] = v;
    out[row + 2] = v2;
}
