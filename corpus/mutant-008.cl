//@ case 1
//@ origin cldiverge 0.2.0 seed 1 case 771 parent memset0_128-working.cl steps sync-nest
//@ buffer memory uint[36] = 2774143540
//@ buffer in uint[64] readonly = 2257118894 65 60820675 0 4294967293 4294967289 2048 0 3413967270 65 4294967041 4294967294 4282185136 4294967294 1676372167 4294967295 4294967294 129 0 3490045976 1 4294967295 1497878051 3230644456 511 1 179193543 1 2350496451 1659085952 4138671025 3770190886 4231318976 0 4294967231 5 448659456 253809188 6 1266374080 1 262144 4294967264 4294967293 65537 257 4294967295 4294967294 4 4294967050 4294967295 2433548288 7789 671088640 0 484370089 4294967293 804531489 3831627742 3961685428 1 2085462722 129 3070862121
//@ buffer out uint[24]
//@ run memset0_128(memory, in, uint(2), uint(4096), out) global 8 local 4
__kernel void memset0_128(__global uint4 *memory, __global uint *in, uint n, uint limit, __global uint *out) {
    size_t item = get_global_id(0);
    size_t row = item * 3;
    memory[get_global_id(0)] = (uint4)(0);
    uint v = in[item + 12];
    uint v2 = 0u;
    for (uint i = n; i > 0; i--) {
        uint i2 = 0;
        do {
            if ((in[41] & 7u) != get_group_id(0)) {
                v += in[item + 40];
                continue;
            }
            for (uint i3 = 0;; i3++) {
                if (i3 >= get_local_id(0))
                    break;
                for (uint i4 = 0; i4 < (i3 & 3u); i4++)
                    if (get_local_id(0) < limit)
                        out[row] += (uint)get_local_id(0);
            }
            size_t i3 = 0;
            do {
                if (i > i2) {
                    if (get_group_id(0) != 0)
                        break;
                    v2 += (2u * i2) | ((uint)get_group_id(0) | v);
                }
            } while (++i3 < i2);
            if (get_local_id(0) < 0 && get_local_id(0) >= limit) {
                v += v2;
                break;
            }
        } while (++i2 < in[33] % 5u);
    }
    out[row + 1] = v;
    out[row + 2] = v2;
}
