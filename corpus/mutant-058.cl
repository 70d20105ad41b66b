//@ case 1
//@ origin cldiverge 0.1.0 seed 1 case 2230 parent memset0_128-working.cl steps flow-nest
//@ buffer memory uint[36] = 2774143540
//@ buffer in uint[64] readonly = 3410267956 32038 1128712462 2147483648 41153803 33554431 3034459 3437563904 0 3687383040 1 2995605978 257 3515379995 4294953408 4294966380 65537 4294967294 4294965178 129 1 2 0 1463484176 1754267648 1073741824 3871205 262144 4294967294 218642 4 1 352749020 0 4294967289 1 4106599024 0 2048 1 3160932352 1 3221225472 4294967295 257 667479731 6 587868032 0 3993070440 5 4227858433 4294967294 4292898865 3981296672 1186293888 4294967280 2348810240 8 2386969344 700 958410350 3871298560 4294967232
//@ buffer out uint[48]
//@ run memset0_128(memory, uint(4096), in, out, int(2)) global 8 local 4
__kernel void memset0_128(__global uint4 *memory, uint limit, __global const uint *in, __global uint *out, int n) {
    size_t item = get_global_id(0);
    size_t row = item * 6;
    uint array[4] = {0u};
    uint v = 0xfffffffeu;
    if (get_global_id(0) < limit) {
        array[1] = array[1] * 3u + array[1];
        switch (get_global_id(0) % 5u) {
        case 1:
            {
                v -= ((uint)get_local_id(0) & (uint)get_local_id(0)) * (9u * array[1]);
            }
            break;
        case 2:
            {
                array[get_local_size(0) & 3u] -= in[item + 53];
            }
            break;
        default:
            {
                v += array[2] | array[2];
            }
        case 4:
            {
                v += (array[1] | in[item + 36]) + (2u & in[item + 51]);
            }
            break;
        }
        array[2] += (v * (uint)get_global_size(0)) >> 17u;
    } else {
        v = v * 3u + (v * in[item + 0] + (in[item + 55] & v));
        out[row] = array[get_global_id(0) & 3u];
    }
    switch (5u % 5u) {
    default:
        {
            array[2] += (uint)(n - (int)(4u & 255u));
        }
    case 1:
        {
            v = v * 3u + ((array[2u & 3u] >> 19u) ^ (array[1] + array[array[3] & 3u]));
        }
        break;
    }
    v -= 0u;
    out[row + 1] = array[0];
    out[row + 2] = array[1];
    out[row + 3] = array[2];
    out[row + 4] = array[3];
    out[row + 5] = v;
    memory[get_global_id(0)] = (uint4)(0);
}
