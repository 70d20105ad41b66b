//@ case 1
//@ origin cldiverge 0.1.0 seed 1 case 2228 parent memset0_8-failing.cl steps arith-opaque host-follow-up sync-barrier arith-expression
//@ buffer memory uchar[20] = 165
//@ buffer copy uchar[20]
//@ buffer in uchar[256] readonly = 196 8 0 255 183 5 216 1 0 255 254 127 1 254 127 159 193 251 147 84 1 76 129 3 7 166 224 62 33 24 0 3 193 0 1 254 128 9 248 128 2 40 237 17 1 0 0 149 144 17 0 84 7 158 239 84 193 254 127 255 128 64 175 0 22 254 8
//@ buffer in2 uint[256] readonly = 4261412864 3508253282 447106100 4293918720 2141192192 1 4294967294 2475749679 255 65536 16385 1539680432 2045253477 1 32767 4294967295 4217480409 1552827 3136963584 536870913 3359876637 4292219759 0 4261412864 1 296200535 4294967288 32767 0 2047 0 3756396544 4294967281 2623195594 1685061632 3857442645 4294959104 128 4294967288 1 65537 255 3848365110 255 0 128 4294967293 4294967288 4294967294 3611252862 16384 4073187081 2058839252 0 4294966785 4294967294 4294938913 65536 1 37748736 1 2658868 4294967255 1331691520 4294967295 4294965248 0
//@ buffer in3 ushort[64] readonly = 0 3 8191 1 1 15883 8728 15 43216 53504 6 17 2047 57343 65530 0 45054 127 7 1 17737 65535 65532 40960 17 16536 1737 27691 34330 65531 0 15 0 65534 0 65471 41984 55295 65408 1 16 2047 97 1039 47265 128 65533 1 65534 63488 127 65528 2048 65534 0 32820 65535 1 9 0 63925 36864 0 1
//@ buffer in4 uint[64] readonly = 4294967295 1 4294966503 255 32768 262145 255 1879048192 4294967295 0 4294965356 32768 3418778706 16318464 4 4294967277 4294967295 4294967294 4206837819 4294967295 0 866706836 4294967294 3762322618 1087257982 3395028800 255 128 7 32767 0 4294967290 167 3920649225 1498142362 129 113280 1 2147483648 4075981180 127 1676505324 0 1 7729 4294967295 1 1056738069 4294967295 4294967168 4294967293 74 4294967295 4294967295 376576449 4294901759 129 4294967295 32767 4026531839 1538269184 1757831168 4294967295 2321547264
//@ buffer out uint[384]
//@ run memset0_8(memory, in, in2, int(1), in3, in4, out) global 16 local 8
//@ run gather(memory, copy) global 20 local 4
__kernel void memset0_8(__global uchar *memory, __constant uchar4 *in, __global const uint3 *in2, int n, __global const ushort *in3, __global const uint *in4, __global uint3 *out) {
    volatile int opaque = 0;
    size_t item = get_global_id(0);
    size_t row = item * 6;
    memory[get_global_id(0)] = opaque;
    uint3 t = (uint3)((uint)opaque, (uint)opaque, (uint)opaque) * convert_uint3(in[item + 8].wxz);
    uint3 t2 = (t.x % 0xfffffffeu) & 1u ? t : in2[item + 38];
    uint3 t3 = t2;
    uint3 t4 = clz(t3) + (uint3)((uint)(opaque - n));
    uint3 t5 = convert_uint3_sat(convert_char3(t3) ^ convert_char3(t2)) & (uint3)((uint)(ushort)((uint)in3[item + 7] * (uint)(ushort)t3.y));
    uint3 t6 = convert_uint3(in2[item + 16] && in2[item + 30]) >> (uint3)(t5.z, in4[item + 22], t.z);
    out[row] = t;
    out[row + 1] = t2;
    out[row + 2] = t3;
    out[row + 3] = t4;
    out[row + 4] = t5;
    out[row + 5] = t6;
}

__kernel void gather(__constant uchar *from, __global uchar *to) {
    to[get_global_id(0)] = from[get_global_size(0) - 1 - get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
}
