//@ case 1
//@ origin cldiverge 0.1.0 seed 1 case 2114 parent efecdc75e3335e21 steps sync-nest
//@ buffer output float[36] = -1
//@ buffer input float[36] = iota
//@ buffer in ulong[64] readonly = 15944007341541586138 2147483648 0 2199023255551 18446744073709551614 12187303541617983488 646160921250280826 18446673704965373952 5994675842997859821 524288 17293822569102704640 18446744073709518848 8 1 0 18446744073709551614 18446744073709551614 16484210985928412295 0 8844137847864027186 2 11004897408731766632 65535 3795616640952814650 16289044056280864939 7176852439938383872 18446744073709551614 0 32769 14658209522934065325 0 0 13027099893461353301 3606314336292049686 18446744073709551360 1581589044117737129 15207148225098904703 0 1 0 7840295885418453786 18446744073709551614 2793333866898504827 4294967297 115765 4294967296 18446744073709551614 1340760 0 15493243612646600832 0 18446744073709551615 18446744065119617023 16809428092946893280 4 5349332477917656291 4 5145343767 1 1 1415978 9452515083730003064 18446744073709551614 7243869023093791168
//@ buffer in2 ulong[256] readonly = 32769 5107891057433941026 28319 8769066379133 32769 18446744073709551615 1 6471322272595636471 4274696072985477807 12734872719867007704 1 11043376392093278657 18418928982258022654 18446744025957200810 18446744039349813249 131073 131073 1 4865912841095607453 4 1 3865499621573787956 7 0 18446744073709551608 18446744073709551614 6 18446744073705623758 65485900412849725 2147483648 0 0 18446744073709551615 18446603336221196288 18446744073709550591 6 1 65536 18446744073579529967 2603275242997964036 4611686018427387905 5259862537065273854 0 6623995225141203022 8977581944 18446744070074491075 65536 25630381258046478 65535 18446744073707454465 1 0 18446744073709551614 1 0 1 17490089604746418781 10575390405757631419 3146726831519671678 18446744073709551609 12896438262897856795 1 8535209973054296154 1 6405439694093455881 18446744060233846268 1
//@ buffer out ulong[720]
//@ buffer in3 uint[64] readonly = 0 212486525 11 4294967295 65537 1 93 4 131071 3825913574 5 1073741824 257 1799825925 536870912 4294967183 4 1 1330864700 4294959961 4279212032 3428522925 256 3889263792 4294967294 528769539 7 2589705036 4294967294 8388607 4261412863 1 0 4292870143 4294967294 1 2321200030 4294959104 4294967295 4294967276 6879 2819710600 102415941 0 4160749567 4294967263 2690 4294967215 1 128 2296032997 4294967263 4294967295 4294967263 1 4294967294 257 0 0 4294872857 1272914493 579071886 4294967294 3292086739
//@ buffer out2 uint[72]
//@ buffer out3 ulong[36]
//@ run matrixRotate(output, input, local(36), uint(6), uint(6), uint(3), in, in2, out, in3, out2, out3) global 6x6 local 3x3
__kernel void matrixRotate(__global float *output, __global float *input, __local float *block, uint width, uint height, uint blockSize, __global ulong *in, __global const ulong4 *in2, __global ulong4 *out, __global uint *in3, __global uint *out2, __global ulong *out3) {
    __local uint tile[9];
    uint column = get_global_id(0);
    uint row = get_global_id(1);
    uint in_block = get_local_id(1) * blockSize + get_local_id(0);
    block[in_block] = input[row * width + column];
    for (uint pass = 0; pass < blockSize; pass++) {
        size_t item = get_global_id(1) * get_global_size(0) + get_global_id(0);
        size_t row2 = item * 5;
        barrier(CLK_LOCAL_MEM_FENCE);
        ulong4 t = (ulong4)((ulong3)((ulong)blockSize), in[item + 7]);
        ulong4 t2 = ~((ulong4)((ulong)pass) << (ulong4)(25UL)) ^ in2[item + 18];
        ulong4 t3 = add_sat(max(in2[item + 10], in2[item + 14]), t2);
        ulong4 t4 = (ulong4)(get_num_groups(0), (ulong)column, (ulong)height, t2.x);
        ulong4 t5 = t3 <= in2[item + 17] ? t4 : (ulong4)(3UL);
        out[row2] ^= t;
        size_t item2 = get_global_id(1) * get_global_size(0) + get_global_id(0);
        size_t row3 = item2 * 2;
        size_t row4 = item2;
        uint common = 0u;
        ulong v = in[item2 + 10];
        uint v2 = (uint)get_local_id(0);
        for (uint i = 0; i < get_global_id(1) % 5u; i += 2) {
            switch (pass) {
            case 0:
                {
                    v2 = row;
                }
                break;
            case 1:
                {
                    v ^= rotate(get_num_groups(1), item);
                }
                break;
            }
            for (uint i2 = 0; i2 < (get_global_id(1) & 3u); i2++) {
                for (int i3 = get_group_id(1); i3 > 0; i3--) {
                    if (width <= 2)
                        continue;
                    v += abs(row2);
                }
            }
        }
        size_t own = get_local_id(1) * get_local_size(0) + get_local_id(0);
        tile[own] = in3[item2 + 12] + 0xffffffffu;
        if ((6u * in3[item2 + 23]) & 4u)
            tile[own] = in3[item2 + 25];
        barrier(CLK_LOCAL_MEM_FENCE);
        v = v * 31UL + (ulong)tile[own - get_local_id(0) + (get_local_id(0) + 1) % get_local_size(0)];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int i = 0; i < height % 5u; i++)
            v2 += in3[item2 + 7];
        out2[row3] = out2[row3] * 31u + common;
        out3[row4] = out3[row4] * 31UL + v;
        out2[row3 + 1] += v2;
        out[row2 + 1] = out[row2 + 1] * (ulong4)(31UL) + t2;
        out[row2 + 2] += t3;
        out[row2 + 3] += t4;
        out[row2 + 4] ^= t5;
        uint target_column = height - 1 - row;
        uint target_row = get_group_id(0) * blockSize + get_local_id(0);
        output[target_row * height + target_column] = block[in_block];
    }
}
