//@ case 1
//@ origin cldiverge 0.2.0 seed 1 case 1152 parent memset0_128-working.cl steps flow-nest
//@ buffer memory uint[36] = 2774143540
//@ buffer total uint[8]
//@ buffer out uint[32]
//@ buffer in uint[64] readonly = 3690987520 4294967294 3174534693 128 3221225472 8 4294961400 53 4294967294 4294967295 4294967294 4292181516 2768448529 1048577 0 326399217 4294967289 1 4294967294 875941518 4294967294 3154116608 4294967290 19 0 4286578687 4294967289 2489030999 1854 3758096385 4051543935 4294967295 2212265509 3476876578 806 4294967071 1448493175 4294967295 1 4294963199 255 4026531839 199229440 4294967288 1 2599553618 4294967294 4294907081 4294967295 65537 3213495248 32769 65535 4294967294 4294965839 129 4294967295 3767887471 2376810496 4294959829 4294967295 4294934529 90109841 8191
//@ buffer out2 long[160]
//@ run memset0_128(memory, total, int(3), out, in, out2) global 8 local 4
__kernel void memset0_128(__global uint4 *memory, __global uint *total, int n, __global uint *out, __global uint *in, __global long4 *out2) {
    uint acc = 0u;
    size_t item = get_global_id(0);
    size_t row = item * 4;
    size_t row2 = item * 5;
    memory[get_global_id(0)] = (uint4)(0);
    long4 array[5] = {(long4)(0L)};
    uint v = 0u;
    out[row] = (uint)(char)array[n].w;
    v += convert_uint_sat((long)(array[n].y > (long)get_global_id(0)));
    out[row + 1] = v & v;
    out[row + 2] = in[item + 23] + 11u;
    if (get_group_id(0))
        array[n] = as_long4(as_ulong4(array[n]) + as_ulong4((long4)((long)acc)));
    acc = acc * 3u + (v ^ 255u);
    out2[row2] = array[0];
    out2[row2 + 1] = array[1];
    out2[row2 + 2] = array[2];
    out2[row2 + 3] = array[3];
    out2[row2 + 4] = array[4];
    out[row + 3] = v;
    total[get_global_id(0)] = acc;
}
