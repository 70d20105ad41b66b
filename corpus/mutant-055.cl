//@ case 1
//@ origin cldiverge 0.1.0 seed 1 case 1249 parent a10ce20a7d841d3a steps host-add-dimension sync-tree arith-integer
//@ buffer memory uchar[20] = 165
//@ buffer in uint[128] readonly = 4294967232 4 3345462375 4294967295 4294967288 4294967295 1571 6 19 4294967295 3919744388 4125956978 1210608640 65536 4294967294 4294967294 4294967293 1845096626 3 1 3489660928 900696820 399804717 3887873879 2013238 509833138 0 1715592 4294967294 4294967295 4123856475 2900465990 3785409778 1 330321921 4294967294 4294967295 4294963201 3330277376 3013091106 255 0 65536 7114455 0 1048577 1161022784 4294967293 524289 963 362 4261412865 4294966783 1 127 3672 4073306481 1890955006 2 4052105924 1 14310504 0 6 127 3993745528 2554902321
//@ buffer in2 uint[256] readonly = 3342552140 16777216 255 0 32768 3643228334 1291319335 4294967295 1562382912 1 4294967285 0 4294865856 852678074 536870911 4294967294 4294934528 20 4294967294 4294967288 16777216 4294967295 531384869 1197694976 0 1001810527 4294967295 847447552 4294967292 1 3221225472 65535 1188176102 16777215 4294965249 4294967295 1968591298 4294967231 4294967294 10068143 0 1569494321 351749161 4290772992 3861184512 0 4278190081 1 4294967295 2654374742 33554432 6757 1 265128746 3749767551 16385 524287 1 15 257 1677530406 1 4294967294 3425546579 32768 144061133 1931402347
//@ buffer out uint[64]
//@ buffer out2 uint[64]
//@ buffer in3 ushort[128] readonly = 24576 6344 65528 28503 56742 65535 65534 3 65534 26624 1 65 13837 65533 35123 1 65535 24 3 1 1 256 15 65533 43335 9 35455 18484 17 65535 65534 36248 26687 20480 0 0 0 1290 11970 65523 15562 0 65532 39 4 65531 1 65534 8 11622 1 49151 128 0 5 0 15 6985 65 65535 25966 0 1 65535 65535 2 65530
//@ buffer out3 ushort[160]
//@ buffer out4 short[32]
//@ buffer in4 uchar[1024] readonly = 8 254 7 2 253 0 254 170 219 1 17 233 201 65 127 255 255 142 254 227 1 116 170 254 1 255 0 80 242 16 241 76 224 184 247 188 253 1 1 2 0 201 4 1 8 255 0 254 1 108 0 251 9 225 2 216 1 254 255 248 1 23 14 244 255 0 254
//@ buffer out5 uchar[256]
//@ buffer in5 short[64] readonly = 7449 -18479 -1 -13 5 8 -32767 10761 128 -5 -6 1264 7 115 0 -2 -1025 24576 -8 0 -7 4570 -32767 32766 -3 -1 -7552 0 -10680 -1 -32767 2049 -32768 1 -7925 -10132 64 32766 -1 9599 8 32767 19832 -12 7 -32767 -12647 1 -53 257 -32767 -17990 9 -22528 32766 14874 -32768 -10963 8941 -2 32767 -32767 1019 0
//@ buffer out6 short[96]
//@ buffer out7 int[48]
//@ buffer in6 ushort[64] readonly = 28672 41086 64 1 129 1 129 24957 15 37450 65477 41536 65535 65531 65519 65535 32769 65511 512 3 10000 2 15 0 65535 65528 1 65534 0 511 1201 4097 65534 128 686 56515 65534 65533 33568 1 11188 65533 0 65534 255 65535 60484 5 65535 65408 30 54978 0 65534 255 42928 54077 11 65535 0 2 9 7853 7
//@ run memset0_8(memory, in, in2, out, out2, in3, out3, out4, in4, out5, in5, out6, out7, in6) global 2x8 local 2x4
__attribute__((noinline)) void outlined(__global uchar *memory) {
    memory[get_global_id(1) * get_global_size(0) + get_global_id(0)] = 0;
}

__kernel void memset0_8(__global uchar *memory, __global uint2 *in, __global const uint4 *in2, __global uint2 *out, __global uint4 *out2, __global const ushort2 *in3, __global ushort2 *out3, __global short2 *out4, __global const uchar16 *in4, __global uchar16 *out5, __global short *in5, __global short *out6, __global int *out7, __constant ushort *in6) {
    __local uchar16 tile[8];
    size_t item = get_global_id(1) * get_global_size(0) + get_global_id(0);
    size_t row = item * 2;
    size_t row2 = item;
    outlined(memory);
    uint2 v = in[item + 8];
    uint4 v2 = in2[item + 4];
    v2.x = v.x;
    size_t item2 = get_global_id(1) * get_global_size(0) + get_global_id(0);
    size_t row3 = item2;
    v.x += v2.y;
    uint own = (uint)(get_local_id(1) * get_local_size(0) + get_local_id(0));
    tile[own] = in4[item2 + 3];
    size_t item3 = get_global_id(1) * get_global_size(0) + get_global_id(0);
    size_t row4 = item3 * 6;
    size_t row5 = item3 * 3;
    barrier(CLK_LOCAL_MEM_FENCE);
    out6[row4] = sub_sat(in5[item3 + 3], in5[item3 + 1]);
    out6[row4 + 1] = select(in5[item3 + 27], in5[item3 + 30], in5[item3 + 46]);
    out7[row5] = any(in5[item3 + 5]);
    out7[row5 + 1] = all(in5[item3 + 12]);
    out6[row4 + 2] = max(in5[item3 + 8], in5[item3 + 7]);
    out6[row4 + 3] = min(in5[item3 + 6], (short)25900);
    out6[row4 + 4] = rhadd(in5[item3 + 47], (short)-512);
    out6[row4 + 5] = clz((short)1);
    out7[row5 + 2] = upsample(in5[item3 + 15], in6[item3 + 25]);
    for (uint distance2 = 1; distance2 < get_local_size(0) * get_local_size(1); distance2 *= 2) {
        uchar16 held = own >= distance2 ? tile[own - distance2] : (uchar16)((uchar)0);
        barrier(CLK_LOCAL_MEM_FENCE);
        tile[own] = tile[own] + held;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out5[row3] = tile[own];
    v.x = v2.y;
    out[row].y = v2.y;
    out[row + 1] = v;
    size_t item4 = get_global_id(1) * get_global_size(0) + get_global_id(0);
    size_t row6 = item4 * 5;
    size_t row7 = item4;
    out3[row6] = in3[item4 + 21] % (in3[item4 + 28] | (ushort2)((ushort)1));
    out3[row6 + 1] = in3[item4 + 38] % ((ushort2)((ushort)65521) | (ushort2)((ushort)1));
    out4[row7] = in3[item4 + 44] != (ushort2)((ushort)257, (ushort)24074);
    out3[row6 + 2] = in3[item4 + 37] / (in3[item4 + 44] | (ushort2)((ushort)1));
    out3[row6 + 3] = in3[item4 + 45] - (ushort2)((ushort)19, (ushort)32768);
    out3[row6 + 4] = in3[item4 + 8] % ((ushort2)((ushort)1, (ushort)1) | (ushort2)((ushort)1));
    out2[row2] = v2;
}
