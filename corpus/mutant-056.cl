//@ case 1
//@ origin cldiverge 0.1.0 seed 1 case 2627 parent memset0_128-working.cl steps flow-nest
//@ buffer memory uint[36] = 2774143540
//@ buffer in uint[64] readonly = 1048575 4294967294 4294838957 4278190080 4293918721 10 1894327476 4292870144 161005540 65535 1 3010044576 1 3094782425 4294967295 4294967288 5766 429466064 1 627384320 4292870143 1634212363 4288154596 4294963199 4294967294 1013472286 4026531841 965673482 4294913136 4294961142 1 0 0 257 4294830986 3739180631 127 3221225471 4294929367 4294768780 1396637696 0 0 4294967295 1 64 17829131 7 64 3958931037 256 1610612736 4294967294 3522522219 65537 4294967294 0 256 32769 1 4286578688 1 4294967294 4294965249
//@ buffer in2 ushort[64] readonly = 6 125 57345 63208 8 65332 31943 0 65530 65534 14833 49152 1 1 4992 65534 63487 8 9 65529 15 51321 46876 65535 669 60458 57966 3828 65534 65535 59031 36032 125 65535 65312 1 65532 65510 65515 65281 64511 65533 63207 5 257 40178 4097 5120 1 65535 65408 0 8 76 1 32768 34672 19076 128 65529 24735 7 65409
//@ buffer in3 char[256] readonly = -8 -128 0 1 85 6 127 -1 -55 4 126 -128 48 -9 -4 -127 0 5 -2 1 126 4 124 -128 2 -2 1 17 127 126 6 -52 -36 59 73 -128 -84 -3 -3 -16 3 1 -128 126 1 120 -127 17 81 1 -102 -3 -3 -8 57 -127 -127 5 -64 -3 65 -4 3 85 -128 -1 82
//@ buffer out uint[8]
//@ run memset0_128(memory, in, in2, int(2), in3, out) global 8 local 4
__kernel void memset0_128(__global uint4 *memory, __global const uint *in, __global const ushort *in2, int n, __global char3 *in3, __global uint *out) {
    size_t item = get_global_id(0);
    size_t row = item;
    memory[get_global_id(0)] = (uint4)(0);
    uint v = in[item + 13];
    for (uint i = 0; i < (in[20] & 3u); i++) {
        v += in[item + 56] + i;
        for (int i2 = 0; i2 < get_global_size(0) % 5u; i2++)
            v += i;
        switch (i & 3u) {
        default:
            {
                v = mul_hi(i ^ i, in[item + 24]);
            }
            break;
        case 2:
            {
                v = v * 3u + i;
            }
            break;
        }
    }
    v = v * 3u + ~(convert_uint_sat(in2[item + 56]) * (in[item + 19] >> 30u));
    uint i = 0;
    do {
        for (uint i2 = 0; i2 < i; i2++)
            if (n == i2)
                for (int i3 = 0; i3 < 3; i3++)
                    if (in[51] % 5u)
                        v = (uint)i3 * i;
        uint i2 = 0;
        do {
            for (uint i3 = 0; i3 < (in[32] & 7u); i3++)
                v = v * 3u + (uint)in3[item + 10].x % ((i3 + i2) | 1u);
        } while (++i2 < get_local_id(0));
    } while (++i < (v & 3u));
    out[row] = v;
}
