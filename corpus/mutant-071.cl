//@ case 1
//@ origin cldiverge 0.2.0 seed 1 case 2038 parent 7d4044c661f5075c steps sync-exchange index-pointer
//@ buffer memory uint[20] = 2774143540
//@ buffer out uint[16]
//@ buffer in uint[64] readonly = 4294967041 4294967295 1144959680 4294967294 4294967295 0 4294967295 4294705152 1 4294967294 4294967295 0 84015393 1 4294965247 4294836223 16777215 2695864477 0 4294967294 4294967292 2968030353 16156704 4293033925 3434666009 256 3844393450 355329 1555590985 4294963201 4294934528 0 4294967294 0 0 4294967294 3154116608 4294967294 2295350388 4294967294 0 154889941 1136474496 3 1938379 2867202378 536870913 4294967295 1 1325400064 4294967294 4294960707 536870912 4294967295 1 4294967295 807447807 1925509120 0 1965031424 4 8388609 1 4292340772
//@ buffer in2 uchar[256] readonly = 241 254 6 254 1 69 7 113 175 128 127 0 254 1 33 254 254 142 1 65 0 1 0 229 235 55 128 3 3 128 151 5 255 32 1 149 24 0 247 0 1 1 253 253 0 255 255 249 255 251 107 32 255 254 1 255 157 48 0 1 255 14 244 7 1 58 254
//@ buffer out2 uchar[16]
//@ run memset0_32(memory, out, in, uint(4096), in2, out2) global 4 local 2
__kernel void memset0_32(__global uint *memory, __global uint *out, __global const uint *in, uint limit, __global const uchar4 *in2, __global uchar4 *out2) {
    __local uchar4 tile[2];
    size_t item = get_global_id(0);
    size_t row = item;
    size_t item2 = get_global_id(0);
    uint own = (uint)get_local_id(0);
    tile[own] = in2[item + 53] + (uchar4)((uchar)limit);
    barrier(CLK_LOCAL_MEM_FENCE);
    out2[row] = tile[0];
    size_t row2 = item2 * 4;
    (memory + get_global_id(0) + 1)[-1] = 0;
    uint v = 1u;
    out[row2] = convert_uint_sat((ushort)v);
    v ^= in[item2 + 0];
    for (int i = 0; i < 1; i++) {
        out[row2 + 1] ^= v - in[item2 + 28];
        if (i != 2) {
            v ^= (uint)i / 0x6d85fu;
            barrier(CLK_GLOBAL_MEM_FENCE);
            if ((long)i > (long)i)
                continue;
            for (int i2 = 0; i2 < i; i2++)
                if (get_local_id(0) != limit)
                    v += (uint)i2;
            out[row2 + 2] = out[row2 + 2] * 31u + v;
            barrier(CLK_GLOBAL_MEM_FENCE);
        }
        v += rhadd(v, v);
    }
    out[row2 + 3] = v;
}
