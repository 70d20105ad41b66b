//@ case 1
//@ origin cldiverge 0.1.0 seed 1 case 2823 parent 54098cf765aebeee steps index-flatten host-offset index-pointer type-scalar loop-form data-argument index-arithmetic
//@ buffer memory uint[36] = 2774143540
//@ buffer in long[64] readonly = 4714587307779883731 5 9223372036854775806 -1877387 4194305 8194560052233764864 5350299584467828736 1 -2 -575922500405 -33 -9223372036854775807 4294967296 8191 -6 -72057594037927937 8393767286514647040 -5 -165485628431 -9223372036854775808 -9109270 1125899906842623 19872279108276 -1 -3914604304 -6 -9223372036854775808 9223372036854775806 3066669871262597120 78218 1 -34635572 -2 2147483649 0 -1 -524287 9223372036854775807 32769 4194305 524289 -17592186044416 9223372036854775807 -15 -1 9223372036854775806 2147483647 1112220768411985920 32769 0 -378422 -4 -4097 -9223372036854775808 6 92094 6831257157807051243 9223372036854775806 -3 -7008971549024312828 3043777090747891712 -1 -1911655112845138766 2147483648
//@ buffer out long[8]
//@ buffer spill uint[8]
//@ buffer in2 uint[64] readonly = 65535 32768 2014309067 4018945010 0 0 8388609 0 4294964457 58017682 1 4294967294 5 0 1 65536 4294967172 4294966587 4294967215 2049 4294705153 2976065967 4294967294 32768 4294836225 65536 2147483647 526516224 1073741825 4294967295 4292870143 79325 4294944950 4294967295 0 4294967288 0 4294967190 4294967295 4294967295 3553966080 127 4238072249 4294967290 4294967295 504205 3376888909 16777217 2734137620 32769 2085981816 402653184 4275840339 4294080968 4292870143 3687029 4294849315 2 4294967293 4294963199 626907200 4158239728 4278190080 55861
//@ buffer out2 uint[8]
//@ buffer out3 ushort[8]
//@ buffer out4 long[24]
//@ buffer out5 char[256]
//@ buffer out6 char[16]
//@ buffer out7 float[16]
//@ run memset0_128(memory, in, uint(4), out, spill, in2, out2, bytes(f8940000ffffff7f), out3, out4, bytes(fe42ff000000000000000000000000009bbed9207f01b2000001fd8100fd00c000004040000000000000000000000000), out5, out6, out7) global 8 local 4 offset 65535
struct S { ushort a; int b; };
struct S2 {
    volatile char2 a;
    ushort b;
    char16 c;
    float d;
    float e;
};

__attribute__((noinline)) void outlined(long *v, __local long *tile, __local uint *slots) {
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    *v ^= tile[(slots[get_local_id(0)] + 3) % 4];
    barrier(CLK_LOCAL_MEM_FENCE);
}

__kernel void memset0_128(__global uint4 *memory, __global long *in, uint n, __global long *out, __global uint *spill, __global const uint *in2, __global uint *out2, struct S given, __global ushort *out3, __global long *out4, struct S2 given2, __global char16 *out5, __global char2 *out6, __global float *out7) {
    __local uint slots[4];
    long slots2;
    __local long tile[4];
    size_t item = get_global_id(0) - get_global_offset(0);
    size_t row = item;
    memory[get_global_id(0) - get_global_offset(0)] = (uint4)(0);
    long v = in[item + 3];
    {
        uint i = 0;
        if (i < n) {
            {
                size_t item2 = get_global_id(0) - get_global_offset(0);
                uchar row2 = item2;
                barrier(CLK_LOCAL_MEM_FENCE);
                uint v2 = 0u;
                v2 += (uint)v - i;
                if (((n * n) & 4u) && n != 3) {
                    if ((in2[8] + n) & 2u)
                        v2 += in2[item2 + 42] * (uint)get_group_id(0);
                    else
                        v2 = v2 * 3u + 65535u;
                }
                out2[row2] = v2;
                spill[get_global_id(0) - get_global_offset(0)] = (uint)get_local_id(0);
                slots2 = in[item + 52];
                barrier(CLK_LOCAL_MEM_FENCE);
                (tile + spill[get_global_id(0) - get_global_offset(0)] + 1)[-1] = slots2;
                barrier(CLK_LOCAL_MEM_FENCE);
                size_t item3 = get_global_id(0) - get_global_offset(0);
                size_t row3 = item3;
                size_t row4 = item3 * 3;
                size_t row5 = item3 << 1;
                size_t row6 = item3;
                size_t row7 = item3 * 2;
                long held = tile[((get_global_id(2) * get_global_size(1) + get_global_id(1)) * get_global_size(0) + (get_global_id(0) - get_global_offset(0))) % get_global_size(0) % 4];
                given.b = (int)get_num_groups(0) - (int)n;
                out3[row3] = given.a;
                out4[row4] = (long)given.a;
                out4[row4 + 1] = (long)given.b;
                out5[row5] = given2.c;
                out6[row6] = given2.a;
                out4[row4 + 2] = (long)given2.b;
                out5[row5 + 1] = given2.c;
                out7[row7] = given2.d;
                out7[row7 + 1] = given2.e;
                barrier(CLK_LOCAL_MEM_FENCE);
                tile[spill[get_global_id(0) - get_global_offset(0)]] = held;
                barrier(CLK_LOCAL_MEM_FENCE);
                slots[get_local_id(0)] = spill[get_global_id(0) - get_global_offset(0)];
                outlined(&v, tile, slots);
            }
            i += 5;
            while (i <= n) {
                spill[get_global_id(0) - get_global_offset(0)] = (uint)get_local_id(0);
                slots2 = in[item + 52];
                barrier(CLK_LOCAL_MEM_FENCE);
                tile[spill[get_global_id(0) - get_global_offset(0)]] = slots2;
                barrier(CLK_LOCAL_MEM_FENCE);
                long held = tile[(get_global_id(0) - get_global_offset(0)) % 4];
                barrier(CLK_LOCAL_MEM_FENCE);
                tile[spill[get_global_id(0) - get_global_offset(0)]] = held;
                barrier(CLK_LOCAL_MEM_FENCE);
                v ^= tile[(spill[get_global_id(0) - get_global_offset(0)] + 3) % 4];
                barrier(CLK_LOCAL_MEM_FENCE);
                i += 5;
            }
        }
    }
    out[row] = v;
}
