//@ case 1
//@ origin cldiverge 0.2.0 seed 1 case 429 parent memset0_16-failing.cl steps host-small-launch sync-nest
//@ buffer memory ushort[20] = 42330
//@ buffer in uint[64] readonly = 2382442815 4112165591 3961913936 67108863 4294967295 4294967287 2251268967 4294967294 4294967167 1 4294967289 4294967295 2097151 1048576 4294950733 4261412863 3 4294855327 256 1 1 0 3563150947 4294967289 32768 4294967295 741444884 0 4096 54122371 57093005 65537 4286578687 0 4293918721 4294967295 4160749569 134217728 0 4294967294 2653976752 4294967295 139673088 0 1 1 4294967289 4294967294 4294967295 3705733120 7 0 3530666211 2885464198 4294967295 536870912 16777216 0 4294967290 4294967295 3889692672 129 0 0
//@ buffer out uint[18]
//@ run memset0_16(memory, in, out, int(4), uint(1), int(4096)) global 6 local 3
__kernel void memset0_16(__global ushort *memory, __constant uint *in, __global uint *out, int n, uint n2, int limit) {
    size_t item = get_global_id(0);
    size_t row = item * 3;
    memory[get_global_id(0)] = 0;
    uint v = in[item + 29];
    uint v2 = 0u;
    out[row] = v;
    v2 -= in[item + 40];
    if ((v2 & 7u) == 1)
        goto label1;
    {
        if (n != n2) {
            v2 += ((in[item + 17] & 7u) == ((uint)get_local_size(0) & 3u) ? v : v) & (v & v);
            for (int i = 0; i < get_group_id(0); i++) {
                if (i >= limit)
                    continue;
                v += (uint)i;
            }
        } else {
            v += v2;
        }
        v2 += (v & 7u) == (v & 3u) ? 3u >> 8u : in[item + 13];
        if (136 > limit)
            return;
    }
label1:
    v2 = in[item + 44] + v;
    switch (v2 & 3u) {
    default:
        {
            v2 += v * v + (v >> 3u);
        }
        break;
    case 2:
        {
            v2 += v;
        }
    }
    out[row + 1] = v;
    out[row + 2] = v2;
}
