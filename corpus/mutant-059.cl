//@ case 1
//@ origin cldiverge 0.2.0 seed 1 case 2851 parent memset0_32-working.cl steps arith-operators index-pointer
//@ buffer memory uint[20] = 2774143540
//@ buffer in ushort[512] readonly = 52224 1023 32768 2047 36394 32276 0 49151 65533 24773 65531 16426 0 65025 0 7 1 42031 8193 1023 65534 22116 16384 15 65534 32440 64513 65490 17542 0 65533 64156 25959 41987 0 65533 1 65521 49151 0 511 65535 65534 65529 1 44573 3800 65123 63489 256 65532 575 65535 65534 31 0 4 32768 57343 1 20719 39168 1934 50621 65535 0 65529
//@ buffer out short[256]
//@ buffer out2 ushort[512]
//@ run memset0_32(memory, in, out, out2) global 16 local 8
__kernel void memset0_32(__global uint *memory, __global ushort8 *in, __global short8 *out, __global ushort8 *out2) {
    size_t item = get_global_id(0);
    size_t row = item * 2;
    size_t row2 = item * 4;
    memory[get_global_id(0)] = 0;
    out[row] = !in[item + 4];
    out2[row2] = in[item + 0] % ((ushort8)((ushort)56832, (ushort)41984, (ushort)65534, (ushort)40960, (ushort)65471, (ushort)32769, (ushort)35088, (ushort)1) | (ushort8)((ushort)1));
    __global ushort8 *place = in + (item + 26);
    out2[row2 + 1] = *place % (in[0] | (ushort8)((ushort)1));
    out[row + 1] = in[item + 36] >= in[56];
    out2[row2 + 2] = in[item + 34] * (ushort8)((ushort)22759);
    out2[row2 + 3] = in[item + 1] >> (ushort8)((ushort)65503);
}
