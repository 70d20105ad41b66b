//@ case 1
//@ origin cldiverge 0.1.0 seed 1 case 478 parent 3aeefe2c859b5cfa steps arith-expression index-variable-type
//@ buffer memory uchar[20] = 165
//@ buffer total uint[16]
//@ buffer out uint[64]
//@ buffer in uint[64] readonly = 257 4294836224 128 4 0 4294967290 1 1 1 1 4294967294 3 4294967295 2640546883 2147483648 1 3036413952 1398993330 0 65537 4 129 32768 4294967295 4294639320 3733400699 872072192 4294959105 920327378 4182484419 4294967294 1 4294967288 4294967294 33 4294967295 4261412863 1 30508 0 2246255408 1547935865 0 131073 3292995460 1898590195 2919540 451263049 2684354560 4294967292 4294967295 1 1048576 2707329695 131073 0 3174105520 4294967295 3929763239 524287 4294964946 2339921154 1838290234 1
//@ buffer in2 float[64] readonly = 6.5 -1.5 2.5 -3 10 1.5 7 5 -4.5 10 1 5 -5.5 -2 -1.5 -0.5 4 1.5 3.5 -1.5 4.5 3.5 -5 7.5 -1 -1 -2.5 5 10 0 3 -2 -4.5 4 -2 4 -3 -6 8 -0.5 1 6.5 -3 4.5 3.5 1.5 -5 6 -1.5 -0.5 0.5 -3.5 -5 4.5 -1.5 2.5 2 -5.5 1 2 -1 9 -2.5 10
//@ buffer out2 float[16]
//@ buffer out3 uint[16]
//@ buffer in3 ulong[512] readonly = 1 5155814493181899205 18446744073709551615 32768 7619220435 18446743973485202001 65535 13073105965220364288 0 18446744032705626590 2147483647 2139439638359670857 18446744073709551613 18446744073709551615 4008353201941118976 5479947721263478325 2869179413973901270 18446744073709551614 18446487365619533500 946 1 18446734007402330640 4 3531726533338557964 32768 17599737213067402313 18446744073709551614 2103238034285337019 0 3009323887560307812 18446744071562067969 6725358034605834240 18446744073709549563 4 55328 18446739908138189466 8517087790 1 2147483649 18446744073709551488 1406659223914686154 18446744073709550591 2147483649 72057594037927936 12420748092512386416 35184372088831 1 1048576 18446744073709551615 18446744073709551615 3559953534516096173 4424582674484559872 18446744073709551614 17088721568387557654 18446744073709551615 1 8796093022208 363271111498154 18446744069636452493 65536 1 8 65535 18446744073709551615 6 35665113646619937 18446744073709551614
//@ buffer out4 ulong[768]
//@ run memset0_8(memory, total, out, in, int(2), in2, int(2), uint(1), out2, out3, in3, out4) global 16 local 8
__kernel void memset0_8(__global uchar *memory, __global uint *total, __global uint *out, __global const uint *in, int n, __global float *in2, int n2, uint n3, __global float *out2, __global uint *out3, __global ulong8 *in3, __global ulong8 *out4) {
    uint acc = (uint)get_global_id(0);
    size_t item = get_global_id(0);
    size_t row = item * 4;
    for (uint lap = 0; lap < acc % 5u; lap++) {
        memory[get_global_id(0)] = 0;
        acc = acc * 31 + lap + 1;
    }
    uint v = acc;
    uint v2 = v;
    for (int i = 0; i < get_local_id(0) % 5u; i++) {
        uint i2 = 0;
        do {
            out[row] = out[row] * 31u + (i2 + i2);
        } while (++i2 < i);
    }
    v2 += v;
    v2 += in[item + 22] - v;
    size_t item2 = get_global_id(0);
    size_t row2 = item2;
    size_t row3 = item2;
    float v3 = in2[item2 + 24];
    uint v4 = 0u;
    for (uint i = 0; i < n; i++) {
        if (((uint)item & 7u) != 3) {
            for (int i2 = 0; i2 < n; i2 += 2) {
                for (int i3 = n2; i3 > 0; i3--)
                    if (i3 < 3)
                        v3 -= in2[item2 + 28];
                for (uint i3 = n3; i3 > 0; i3--)
                    v3 += (float)get_global_id(0);
            }
        }
        for (int i2 = 0; i2 < get_local_id(0); i2++) {
            uint i3 = 0;
            do {
                if (n3 < (in[item2 + 8] & 3u))
                    continue;
                acc = acc * 3u + (i + in[item2 + 38]) * ((uint)i2 + 4u);
            } while (++i3 < get_local_id(0) % 5u);
            v3 += floor(fma(in2[item2 + 1], (float)get_group_id(0), in2[item2 + 33]));
        }
        size_t item3 = get_global_id(0);
        int row4 = item3 * 6;
        ulong8 t = (ulong8)((ulong4)((ulong)v2), (ulong3)((ulong)v4), (ulong)i);
        ulong8 t2 = in3[item3 + 27];
        ulong8 t3 = (ulong8)((ulong)v);
        ulong8 t4 = convert_ulong8(as_char8(as_uchar8(as_char8(as_uchar8((char8)((char)i)) - as_uchar8(convert_char8(t3)))) - as_uchar8((char8)((char)row3) % (((char8)((char)-97) & (char8)((char)-3)) | (char8)((char)1)))));
        ulong8 t5 = t3;
        ulong8 t6 = rotate(t4, in3[item3 + 36]) * (in3[item3 + 41] / (t4 | (ulong8)(1UL)));
        out4[(size_t)row4] += t;
        out4[(size_t)row4 + 1] ^= t2;
        out4[(size_t)row4 + 2] = out4[(size_t)row4 + 2] * (ulong8)(31UL) + t3;
        out4[(size_t)row4 + 3] = out4[(size_t)row4 + 3] * (ulong8)(31UL) + t4;
        out4[(size_t)row4 + 4] ^= t5;
        out4[(size_t)row4 + 5] = out4[(size_t)row4 + 5] * (ulong8)(31UL) + t6;
        v4 += v >> 17u;
    }
    out2[row2] = v3;
    out3[row3] = v4;
    for (uint i = 0; i < n; i += 2)
        v2 += (i + v) | (acc ^ acc);
    out[row + 1] = v2 | v2;
    out[row + 2] = v;
    out[row + 3] = v2;
    total[get_global_id(0)] = acc;
}
