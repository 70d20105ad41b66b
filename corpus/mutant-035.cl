//@ case 1
//@ origin cldiverge 0.2.0 seed 1 case 1269 parent memset0_32-working.cl steps sync-nest
//@ buffer memory uint[20] = 2774143540
//@ buffer in uint[64] readonly = 1363084338 4294967294 4294967294 4294967289 4294967292 8191 7 843519624 1303010845 4294967295 473534094 1 388 1621055007 4294967294 4294873625 0 15 255 4294967295 0 4294967186 4293918721 4294959104 4294758704 32768 65536 0 4097 4294967291 1 3012906 17 1 4294967096 575756 255 4294967295 262145 134217729 1 4 1811939328 4294967294 127 256 2097151 4294967295 4294967263 2147483648 66060288 4294967295 4294967295 1 5 3976231328 13434884 4026531840 4294967294 4294967266 2579584107 32769 0 4294967295
//@ buffer out uint[64]
//@ run memset0_32(memory, in, uint(3), out) global 16 local 8
__kernel void memset0_32(__global uint *memory, __global uint *in, uint n, __global uint *out) {
    size_t item = get_global_id(0);
    size_t row = item * 4;
    memory[get_global_id(0)] = 0;
    uint array[2] = {in[item + 33]};
    uint v = array[1];
    uint v2 = in[item + 10];
    uint i = 0;
    do {
        v2 -= v * v;
        if (n < 2)
            goto label1;
        {
            for (uint i2 = 0;; i2++) {
                if (i2 >= (i & 3u))
                    break;
                v2 ^= array[get_global_id(0) & 1u] ^ (i2 + 0xfffffffeu);
            }
            v = v * 3u + v2;
            v = v * 3u + array[1];
        }
    label1:;
        int i2 = 0;
        while (i2++ < (in[item + 24] & 3u))
            array[in[item + 21] & 1u] ^= ((uint)i2 - v2) ^ (in[item + 8] + i);
    } while (++i < n);
    out[row] = array[0];
    out[row + 1] = array[1];
    out[row + 2] = v;
    out[row + 3] = v2;
}
