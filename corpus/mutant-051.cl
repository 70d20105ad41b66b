//@ case 1
//@ origin cldiverge 0.1.0 seed 1 case 1038 parent memset0_128-working.cl steps atomic-shared index-variable-type data-table arith-expression
//@ buffer memory uint[36] = 2774143540
//@ buffer in uint[64] readonly = 3758096383 4294967295 408624018 4294967294 4294967294 1 4292591266 268435457 6 0 273717024 94 4294966412 723848667 4294967040 2655234737 4294967291 3889937557 4294934528 4294721709 65535 7 1520888937 1 4294967167 42 3460663122 32767 4294915228 4294967291 128 2239365120 1433778414 4294967294 256 1 4294967294 4294967294 1048576 4293918720 1 4294967294 4294967295 4286578689 65537 4294967294 4294966904 129 680741913 8193 2990021632 1452050069 4294967160 33554431 1431 1 0 4294967288 32767 2626731126 1 4294967295 4103077888 4294967295
//@ buffer out uint[8]
//@ buffer counters uint[4] = 34 129 63 255
//@ buffer out2 float[24]
//@ buffer in2 short[128] readonly = -8192 6272 -187 32766 -1 1 2 -32767 -128 32767 -4095 -63 28288 19 15360 256 7 3 15 16 534 2254 32544 29475 -30 1 -1 -26173 -9261 11 -6 0 -15265 -23929 0 -25433 32766 25197 32 -32768 22859 255 -32768 -32768 -8 -1 -32767 -32768 -5 -32768 -10 558 278 -3132 0 26089 -26624 11 -1 255 33 -32767 17716 12291 -22301 21944 -14464
//@ buffer out3 long[160]
//@ run memset0_128(memory, local(16), in, out, counters, out2, in2, out3) global 8 local 4
__constant float table[8][2] = {{3.5f, 4.0f}, {0.5f, 7.5f}, {-4.5f, 3.5f}, {1.5f, -1.5f}, {-1.5f, 6.5f}, {-5.0f, -1.0f}, {-5.0f, 7.0f}, {-6.0f, -3.5f}};

__kernel void memset0_128(__global uint4 *memory, __local uint *counters, __global const uint *in, __global uint *out, __global volatile uint *counters2, __global float *out2, __global const short2 *in2, __global long3 *out3) {
    size_t item = get_global_id(0);
    size_t row = item;
    if (get_local_id(0) == 0) {
        counters[0] = 0x2367ea2eu;
        counters[1] = 0xfff00001u;
        counters[2] = 1143u;
        counters[3] = 129u;
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    for (ulong i = 0; i < get_group_id(0); i += 2) {
        size_t item2 = get_global_id(0);
        size_t row2 = item2 * 3;
        out2[row2] = table[7][1];
        out2[row2 + 1] = table[i][1];
        out2[row2 + 2] = table[get_group_id(0)][get_global_id(0) & 1u];
        if (get_local_id(2) <= get_local_size(0))
            atomic_and(counters + 1, in[30] * in[49]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    size_t item2 = get_global_id(0);
    size_t row2 = item2 * 5;
    long3 t = as_long3(as_ulong3((long3)((long)row)) << as_ulong3(convert_long3(in2[item2 + 40].xyx) % (((long3)(0x200001L, 0x702376c8fa7bdaL, -0x11a15718f8bd31d2L) & (long3)(-3L)) | (long3)(1L))));
    long3 t2 = (long3)(0x7ffffL, 0L, 0L);
    long3 t3 = as_long3(as_ulong3(~as_long3(as_ulong3(t2) << as_ulong3((long3)(30L)))) + as_ulong3(mul24((uint)t.z >> 8u, in[item2 + 28] >> 8u) & 2u ? t2 : t));
    long3 t4 = mad_hi((long3)((long)get_local_id(0)), t3, (long3)(0x2a8564e5f2b0344L, -0x146284a720f95506L, -4L) >> (long3)(1L));
    long3 t5 = convert_long3(abs(t3));
    out3[row2] = t;
    out3[row2 + 1] = t2;
    out3[row2 + 2] = t3;
    out3[row2 + 3] = t4;
    out3[row2 + 4] = t5;
    out[row] = counters[(uint)get_local_id(0) & 3u];
    atomic_and(counters2 + (0xeaaee829u & 3u), in[item + 13] & in[item + 1]);
    memory[get_global_id(0)] = (uint4)(0);
}
