//@ case 1
//@ origin cldiverge 0.1.0 seed 1 case 1011 parent matrixRotate-working.cl steps call-helper
//@ buffer output float[36] = -1
//@ buffer input float[36] = iota
//@ buffer in float[256] readonly = -1 -4.5 5 -5 -1 8.5 9 1.5 -3.5 6.5 0.5 9.5 5 1 8.5 -4.5 -4.5 4 -6 6 -2 9 -0.5 8 6 7 1.5 7.5 -2.5 2 4 4 1.5 1.5 9.5 -1.5 2 -3.5 1.5 6 4.5 10 -4 7.5 0 7 -5 10 -3.5 10 4.5 2 -5.5 4.5 -4.5 2.5 6.5 -1.5 0.5 -4.5 9.5 10 -4.5 6 3 2.5 2.5
//@ buffer in2 short[256] readonly = -1 -10638 256 1964 1 -275 -1 -21793 152 0 -2047 22258 2 -15117 8 0 1 8 -257 -6673 7 2424 -8 -24667 -513 32766 581 4 32766 -2 -23040 16 15 -5212 -8 -1 511 2 32767 6996 -1 512 32766 0 32766 -26596 -64 -32768 3 0 1025 11897 7 255 -12210 10689 -32767 -235 129 -32768 -814 -32767 -1 32767 32766 411 -32768
//@ buffer out long[36]
//@ buffer out2 float[144]
//@ buffer in3 ushort[64] readonly = 1 65534 8960 65535 44625 64 255 5982 40284 2 22314 65481 9 0 255 65528 44169 65531 65533 1 61439 7 65535 127 128 65 5 512 65324 1023 129 29965 661 1776 65534 0 1 65521 129 1 65471 65534 15 65407 0 1 20767 0 1 57345 17288 62323 65535 58052 19990 4416 63487 1 65535 0 57344 65528
//@ buffer in4 short[256] readonly = 1 -1 10311 1 -30328 8540 -32768 129 -9063 -32767 1584 32767 9 -9 1489 -18132 -8 -31558 7 4796 32766 -12352 3 32766 -2904 -32 576 6 13194 -5003 1 3 -32767 0 -24576 0 0 -24143 -16576 -28269 -280 -32767 1 263 -1 -32768 32767 -22979 -1 0 -11223 -1709 -127 -65 20480 0 -511 -12314 6 7 -1 15 -24760 -36 63 5664 -32768
//@ buffer in5 short[256] readonly = -13820 -2049 127 -27908 5 -5 255 1 32 22263 1759 13312 -2 -28 0 5 -32767 -8193 2 -32767 4 -9203 3552 16385 -28283 15 32766 -1 7912 2276 16303 0 14522 1024 5 471 32767 32767 32766 32767 -274 22616 32766 -129 17 129 -32768 32766 127 -1 6 37 115 -32767 -32768 -2147 19463 -32767 -63 -240 1 -27 32767 -32767 0 -23 -19503
//@ buffer in6 long[64] readonly = 9223372036854775807 6925323941678835984 8267810519039388424 2251799813685249 -3003588711244677936 65537 1 -262145 32699 -134217729 -1853781189150503008 17179869185 2634876323982821504 -27146183481546 1152921504606846976 -4755319905483280570 32768 -9223372036854775807 2147483647 2147483647 -1634324514356404508 65535 -9223372036854775808 7261310840962730533 -9223372036854775807 -2723942500707288224 -8796093022209 3838107673941770240 1138359 1 4294967295 253 9223372036854775806 -1015941562437653246 1 9223372036854775806 -3051318301213047263 1 5 0 -9223372036854775807 9223372036854775806 9223372036854775806 9223372036854775806 -9223372036854775807 -9223372036854775807 0 4091810157030351183 -2451068938669916160 2860323697871665792 3 536870911 54 65536 9223372036854775806 -4470094636617935092 204 32769 -3 1024 -8193 -9223372036854775808 81348 -9223372036854775808
//@ buffer in7 uint[64] readonly = 0 4294443008 1 4294967295 6 4294967295 4026531839 4294967212 4294963371 3 8 4294965211 4294947822 5 1 2145014993 1 1 4294708035 4294967294 3 4282513094 0 4227858431 1 988518336 952125757 65537 0 4294967295 128 1087748729 1480031849 0 4294965413 255 4294967294 1 32768 1 128 4294967287 4294966271 0 2119269026 3864 1 65536 4294967294 4181098297 2147483647 4294967295 3 4291321023 4294967295 1 32767 13020824 1 0 1602224128 0 4294967295 3010630628
//@ buffer out3 ushort[36]
//@ buffer out4 short[144]
//@ run matrixRotate(output, input, local(36), uint(6), uint(6), uint(3), in, in2, out, out2, in3, uint(3), in4, in5, uint(2), in6, in7, out3, out4) global 6x6 local 3x3
__attribute__((noinline)) static long helper(ushort a, float3 *a2, short4 a3, __global ushort *in3, uint n, __global short4 *in4, __global const short3 *in5, uint n2, __global long *in6, __global const uint *in7, __global ushort *out3, __global short4 *out4) {
    size_t item = get_global_id(1) * get_global_size(0) + get_global_id(0);
    size_t row = item;
    size_t row2 = item;
    long r = 0L;
    a = (ushort)((ushort)get_group_id(1) ^ (ushort)a3.y);
    a = (ushort)(a + (ushort)((uint)a * (uint)in3[item + 1]));
    a = (ushort)(a + (ushort)((int)n - (int)get_global_size(2)));
    ushort t = a;
    float3 t2 = *a2;
    a3 = as_short4(as_ushort4(in4[item + 8]) * as_ushort4((short4)((short)t)));
    a3 = (short4)(in5[item + 22], (short)t);
    if (n2 || (get_group_id(1) < 2 || (((uint)a * (uint)t) & 1u)))
        a3 = as_short4(as_ushort4(a3) + as_ushort4(as_short4(as_ushort4((short4)((short)get_local_id(0))) + as_ushort4((short4)((short)get_local_id(1))))));
    short4 t3 = a3;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    r = in6[item + 0] >> 26L;
    if ((uint)t3.z & (uint)t3.y & 2u)
        r = (long)((ulong)r + (ulong)(long)((ulong)(long)a + (ulong)(long)a3.w));
    r = (in7[item + 5] & 7u) == 2 ? (long)t3.x : 0x71cb9f01846a58f6L;
    out3[row] += t;
    out4[row2] ^= t3;
    return r;
}

__kernel void matrixRotate(__global float *output, __global float *input, __local float *block, uint width, uint height, uint blockSize, __constant float3 *in, __global const short4 *in2, __global long *out, __global float3 *out2, __global ushort *in3, uint n, __global short4 *in4, __global const short3 *in5, uint n2, __global long *in6, __global const uint *in7, __global ushort *out3, __global short4 *out4) {
    size_t item = get_global_id(1) * get_global_size(0) + get_global_id(0);
    size_t row = item;
    size_t row2 = item;
    float3 x = in[item + 11];
    long result = helper((ushort)width, &x, in2[item + 2], in3, n, in4, in5, n2, in6, in7, out3, out4);
    out[row] = result;
    out2[row2] = x;
    uint column = get_global_id(0);
    uint row3 = get_global_id(1);
    uint in_block = get_local_id(1) * blockSize + get_local_id(0);
    block[in_block] = input[row3 * width + column];
    barrier(CLK_LOCAL_MEM_FENCE);
    uint target_column = height - 1 - row3;
    uint target_row = get_global_id(0);
    output[target_row * height + target_column] = block[in_block];
}
