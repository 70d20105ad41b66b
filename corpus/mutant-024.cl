//@ case 1
//@ origin cldiverge 0.1.0 seed 1 case 2875 parent memset0_8-failing.cl steps arith-expression index-cast arith-expression
//@ buffer memory uchar[20] = 165
//@ buffer in char[128] readonly = -64 -3 1 76 8 -1 -2 0 -46 98 0 -128 -16 -24 55 3 -3 127 0 7 8 2 126 4 44 0 125 15 71 67 -31 8 -58 -127 5 -127 32 -127 -29 -91 94 -112 123 126 -128 -3 82 3 0 -7 -127 15 1 126 17 -2 1 -1 3 16 15 1 5 -127 0 34 -108
//@ buffer in2 char[512] readonly = 7 -28 -65 -127 -112 0 16 -128 127 8 -3 2 68 -69 2 9 104 -1 -13 74 -5 -127 -128 3 -3 -1 0 -1 5 16 0 -4 1 -84 -18 -112 -127 -3 -1 0 -127 -60 -15 -33 4 0 -63 -1 98 8 43 -2 1 0 -93 -65 -20 64 1 1 -2 8 32 1 -9 126 -8
//@ buffer in3 char[256] readonly = 126 123 126 -80 127 32 40 127 0 126 126 -89 35 126 105 -39 -25 8 -36 126 -48 9 42 -7 1 -63 -127 107 3 0 5 73 1 17 47 2 84 -5 68 -64 -128 37 1 -12 -1 -64 63 -27 64 8 57 7 16 1 -2 64 20 126 126 4 -127 -1 0 16 -72 -128 -127
//@ buffer in4 char[64] readonly = 60 -116 -3 1 0 126 1 4 3 -74 17 -6 -127 -15 38 127 -8 0 64 -33 3 -2 1 -128 0 11 -127 -5 -63 -49 -1 0 -128 17 0 3 -7 15 4 85 30 -127 -128 -14 104 126 -1 126 -27 0 127 0 7 3 9 -47 126 -4 -64 -33 20 30 1 2
//@ buffer in5 char[1024] readonly = 117 -128 -127 127 -127 -103 -1 -127 -61 65 9 127 1 101 -2 -80 2 1 126 -21 -39 18 65 17 61 1 3 -35 0 127 -43 127 87 80 2 4 1 5 3 -17 2 -35 33 3 -15 1 -127 -33 -128 16 -1 63 65 -98 5 24 126 -96 -17 24 32 4 -127 -5 -123 52 -114
//@ buffer out char[1024]
//@ buffer out2 ushort[128]
//@ run memset0_8(memory, in, in2, in3, in4, in5, out, out2) global 16 local 8
__kernel void memset0_8(__global uchar *memory, __global char2 *in, __global const char8 *in2, __global char4 *in3, __constant char *in4, __constant char16 *in5, __global char16 *out, __global ushort2 *out2) {
    size_t item = get_global_id(0);
    size_t row = item * 4;
    char16 t = (char16)(in[item + 22], in2[item + 1], in3[item + 5], in4[item + 17], in4[item + 8]) | as_char16(as_uchar16(in5[item + 6]) * as_uchar16(in5[item + 1]));
    char16 t2 = t / (((char16)((char)-120) & (char16)((char)-3)) | (char16)((char)1));
    char16 t3 = convert_char16_sat(convert_int16(t2));
    char16 t4 = as_char16(as_uchar16(t2) << as_uchar16((char16)((char)3))) / (((char16)((char)127) & (char16)((char)-3)) | (char16)((char)1));
    size_t item2 = get_global_id(0);
    size_t row2 = item2 * 4;
    ushort2 t5 = convert_ushort2(t2.sf5);
    ushort2 t6 = convert_ushort2_sat((char2)((char)get_global_id(1)));
    ushort2 t7 = t6;
    ushort2 t8 = abs_diff(t6, (ushort2)((ushort)5, (ushort)3));
    out2[row2] = t5;
    out2[row2 + 1] = t6;
    out2[row2 + 2] = t7;
    out2[row2 + 3] = t8;
    out[(short)((int)row - 32768) + 32768] = t;
    out[row + 1] = t2;
    out[row + 2] = t3;
    out[row + 3] = t4;
    memory[get_global_id(0)] = 0;
}
