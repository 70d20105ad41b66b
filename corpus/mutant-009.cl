//@ case 1
//@ origin cldiverge 0.1.0 seed 1 case 1381 parent adbba1c2cf78f2fc steps index-variable-type type-load type-lane flow-loop data-table arith-constant data-pointer
//@ buffer memory uint[36] = 2774143540
//@ buffer total uint[8]
//@ buffer in ushort[256] readonly = 61439 65535 4 65 63964 59396 8426 32767 0 17 1 1 3 65534 65534 65534 5920 0 65530 5 1 1 57481 127 39856 33248 12288 1 59520 65521 61441 0 256 2 1 64075 20680 1050 2 32768 1 0 10320 28736 47172 64748 20160 65281 255 16 256 1 256 16385 27791 31386 40925 5 65535 26624 65534 32769 61439 14023 65535 65535 4235
//@ buffer out ushort[96]
//@ buffer out2 short[64]
//@ buffer in2 ushort[68] = 64928 57510 2560 65531 63634 255 4 42496 25740 10027 1 64934 257 65534 61440 14064 0 0 39023 65535 56440 65023 24927 65505 7 65369 21931 39192 8 0 1 42 0 129 65363 65522 65534 24972 7 58016 127 8 255 0 127 1 127 255 8 4095 1 1 65512 32 6678 42912 65534 65535 65529 65533 65487 60591 0 65534 49152 0 65535
//@ buffer out3 float[8]
//@ buffer in3 float[1024] readonly = 0.28546628 -21.232916 -0.651142 8388608 6.4999995 2.1474835e+09 -6.1035156e-05 -0.7697062 1.6071985 1.7294862e+19 3 35.499996 0.9538792 5.9604645e-08 0.44337967 0.13940917 279.5 1 -50.60008 -4 14.186159 -3.589239 -1.5123507 22.851204 1.1754944e-38 1.108052e+16 -29.499998 1.6784252 -7567211.5 1.5 1.1754944e-38 1.7144746e-12 17.47859 -65520 8 2 255.99998 28.916628 3.4028235e+38 0 6.5 3.8198786 9.5 0.4962214 13.350636 19.07486 3.4028235e+38 -4.081551 -0.4092472 -9.414061e-37 7.8235165e+15 133.49998 88.44649 12.844315 6.5515485 1.8446746e+19 inf 1.7892894 1.2157047e-29 3.901423e-08 0.09055322 23.720842 1.1754944e-38 1.4189264e+10 0.49999997 5.9604645e-08 0.13168731
//@ buffer out4 ushort[137]
//@ buffer in4 long[68] = 65537 -1 -9223372036854775807 9223372036854775807 -6452850100997681799 -1 9223372036854775806 4294967295 9223372036854775806 -9223372036854775807 0 0 6305 -35184372088831 9223372036854775806 0 -9223372036854775807 -828450155110 2097152 -2990205408927796714 65535 -9223372036854775807 4294967297 2058332 1729 -9223372036854775807 2147483649 -4503599627370495 -5 -347790426102659 32768 8388608 -4 9223372036854775807 -9223372036854775807 0 -17179869183 9223372036854775807 -4 -1 -257 8388609 -1025 -7875 -3064186286060339200 -9169621136432927056 8 31 -34359738368 6989192807258552641 1 8 -7130405720473690491 -9223372036854775808 -9223372036854775807 -43275420 44760747211 -9223372036854775807 3753037044533176146 -47260 6700230345620455424 9223372036854775806 1991435460227891200 8163597252558561356 -50 -1519 22365576865909
//@ buffer out5 long[137]
//@ buffer out6 float[24]
//@ buffer rows uint[48]
//@ buffer rows2 uint[48]
//@ buffer in5 uint[64] readonly = 1 0 3875343758 422543662 2206203904 255 134217728 4294967294 32768 4294967295 178327352 4049559781 3758096383 2147483648 32769 4294967294 4294967291 4294967295 32767 3087007744 2 4294967288 4294963552 256 510994073 0 4294967295 1048576 4294966582 1 0 398 4294967294 37356540 1 127 3888219008 2147483648 4294967294 2449201675 3499113536 0 3825205248 1 4161472398 2310781945 4203347968 2692743168 4294967294 3574129042 1 0 1 4294967295 1 4292870145 4294965249 1 4294967295 4294967292 4294967290 4294967291 0
//@ buffer out7 int[8]
//@ buffer out8 uint[40]
//@ run memset0_128(memory, total, in, out, out2, in2, out3, in3, out4, in4, out5, out6, rows, rows2, in5, int(1), out7, out8) global 8 local 4
__constant float table[4] = {-4.0f, -1.5f};

__kernel void memset0_128(__global uint4 *memory, __global uint *total, __global ushort4 *in, __global ushort4 *out, __global short4 *out2, __constant ushort *in2, __global float *out3, __global float16 *in3, __global ushort *out4, __constant long *in4, __global long *out5, __global float *out6, __global uint *rows, __global uint *rows2, __global const uint *in5, int n, __global int *out7, __global uint *out8) {
    size_t item = get_global_id(0);
    size_t row = item * 3;
    size_t row2 = item * 2;
    out[row] = in[item + 43] << in[item + 47];
    out[row + 1] = in[45] % (in[item + 30] | (ushort4)((ushort)1));
    out2[row2] = !in[item + 39];
    out[row + 2] = in[item + 14] >> in[item + 30];
    out2[row2 + 1] = in[item + 34] || (ushort4)((ushort)255, (ushort)48288, (ushort)65534, (ushort)42889);
    uint acc = (uint)get_global_id(0);
    size_t item2 = get_global_id(0);
    size_t row3 = item2;
    size_t row4 = item2 * 5;
    __global uint *row5 = rows + item2 * 6;
    __global uint *row6 = rows2 + item2 * 6;
    __global uint *p = in5[37] >= in5[18] && n > 4 ? row5 + (get_global_id(0) & 1u) : row6 + 2;
    for (uint i = 0; i <= (in5[item2 + 34] & 1u); i++) {
        uint t = row5[1] + 0xfc000001u;
        *p++ = t;
    }
    out7[row3] = p == row5 + 1;
    out8[row4] = *p;
    out8[row4 + 1] = row6[(uint)row2 & 3u];
    out8[row4 + 2] = row5[2];
    out8[row4 + 3] = row6[in5[item2 + 47] & 3u];
    out8[row4 + 4] = row5[acc & 3u];
    for (size_t lap = 0; lap < 2; lap++) {
        size_t item3 = get_global_id(0);
        size_t row7 = item3 * 3;
        do {
            for (uint pass = 0; pass < lap + 1; pass++) {
                size_t item4 = ((ulong2)(4UL, get_global_id(0))).xy.y;
                size_t row8 = item4;
                out3[row8] = vload_half(acc & 3u, (__constant half *)in2 + 2);
                vstore_half16_rtn(in3[item4 + 6], item4, (__global half *)out4 + 1);
                vstore16(vload16(get_group_id(0), in4 + get_local_id(2)), item4, out5 + 0);
                for (int turn = 0; turn < lap; turn++) {
                    memory[get_global_id(0)] = (uint4)(0);
                    acc = acc * 31 + turn + 1;
                }
                acc = acc * 31 + pass + 1;
            }
            acc = acc * 31 + (uint)lap + 1;
        } while (get_global_id(2) > 8);
        out6[row7] = table[1];
        out6[row7 + 1] = table[2];
        out6[row7 + 2] = -4.0f;
    }
    total[get_global_id(0)] = acc;
}
