//@ case 1
//@ origin cldiverge 0.2.0 seed 1 case 2582 parent memset0_16-failing.cl steps host-small-launch type-swizzle type-lane
//@ buffer memory ushort[20] = 42330
//@ buffer in char[512] readonly = 3 126 -37 -4 -2 1 126 14 -118 1 -114 -1 6 127 -6 1 5 -7 3 0 -2 126 10 -18 -54 126 -128 2 0 7 -1 -4 89 1 -1 -6 -127 -2 1 -127 -32 -128 -1 -3 7 3 -128 -103 2 -32 68 -121 31 126 -127 -127 -1 -128 -1 0 -14 126 -8 -127 0 -19 104
//@ buffer in2 char[256] readonly = -3 2 70 -65 0 -50 126 126 -15 33 -10 90 -128 7 0 -2 -1 126 -35 -1 -128 126 -98 -33 -63 -128 3 0 127 126 -103 -128 -128 0 -27 6 126 -4 -32 68 1 5 -127 127 -128 10 -118 -22 -128 32 -48 0 -65 -127 36 127 6 0 48 126 -2 -22 6 -127 15 -32 -121
//@ buffer out char[96]
//@ buffer in3 char[64] readonly = -23 -127 5 0 -22 -128 24 126 -2 1 -40 3 32 3 38 7 55 8 0 1 126 64 -60 -1 1 -1 -30 -64 -127 -127 127 2 -127 127 1 -127 1 -128 -69 -7 -128 -6 8 2 9 -1 2 0 -128 17 0 -80 19 -14 -127 -128 -3 -102 -3 -1 -128 57 89 127
//@ buffer out2 char[64]
//@ run memset0_16(memory, in, in2, out, in3, out2) global 8 local 2
__kernel void memset0_16(__global ushort *memory, __global const char8 *in, __global char3 *in2, __global char3 *out, __global char *in3, __global char8 *out2) {
    size_t item = get_global_id(0);
    size_t row = item * 3;
    size_t row2 = item;
    memory[get_global_id(0)] = 0;
    char8 v = in[item + 16];
    char3 v2 = in2[item + 41];
    out[row].y = (char)~(char)(v.s5 >> in3[((ulong16)(row2, get_global_size(0), item + 23, 8UL, 9UL, 1UL, 3UL, 11UL, 4UL, 7UL, 10UL, 10UL, 11UL, 0UL, 0UL, 7UL)).s65804bf197cad32e.se]);
    v.s5 = (char)(v2.z / ((v2.x & (char)-3) | (char)1));
    out[row + 1] = v.s267;
    out2[row2] = v;
    out[row + 2] = v2;
}
