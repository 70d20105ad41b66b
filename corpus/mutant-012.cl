//@ case 1
//@ origin cldiverge 0.1.0 seed 1 case 2089 parent sort_analysis-failing.cl steps type-swizzle index-pointer flow-loop index-arithmetic index-flatten index-global-form flow-fork width-split-load index-rows index-variable-type index-cast host-constant-to-argument host-required-group
//@ buffer input uint[327] = 0 4294967295 496 2147483664 2147483567 53 53 3735928399 2496 305419896 96 13303341 225
//@ buffer histo uint[1024] = 99
//@ buffer in uchar[256] readonly = 139 145 255 254 0 156 2 249 15 1 248 3 16 3 225 1 8 192 1 156 0 128 1 255 254 15 6 254 158 0 184 254 208 128 251 1 1 253 1 32 77 5 3 0 0 30 224 254 0 251 140 254 4 255 1 3 254 65 17 0 169 7 254 8 209 228 1
//@ buffer in2 uchar[1024] readonly = 206 254 127 3 254 255 35 63 237 0 255 132 255 249 251 53 241 127 0 224 255 252 253 7 0 254 0 255 20 65 69 8 249 6 160 134 1 254 4 64 237 233 2 3 32 1 164 4 152 225 127 254 0 254 132 223 204 225 2 224 53 6 90 223 1 255 3
//@ buffer in3 uchar[64] readonly = 1 1 4 157 228 1 32 254 15 162 1 254 19 6 5 191 219 229 253 248 255 0 57 97 1 192 28 33 1 8 0 129 14 0 245 255 56 0 9 43 160 0 182 116 3 0 254 1 112 0 255 255 254 3 254 255 253 0 1 1 32 79 2 8
//@ buffer out uchar[3072]
//@ buffer out2 uchar[256]
//@ buffer out3 uint[64]
//@ run sort_analysis(input, histo, uint(327), uint(4), uint(64), in, in2, in3, out, out2, uint(2), out3, int(2)) global 64 local 64
__kernel void sort_analysis(__global uint *input, __global uint *histo, uint SORTLEN, uint SHIFT_BITS, uint LOCAL_WORK_LEN, __global uchar3 *in, __constant uchar16 *in2, __global uchar *in3, __global uchar16 *out, __global uchar3 *out2, uint n, __global uint *out3, int n2) {
    char item = ((get_global_id(2) * get_global_size(1) + get_global_id(1)) * get_global_size(0) + get_global_id(0)) % (get_num_groups(0) * get_local_size(0));
    size_t row = item * 3;
    size_t row2 = item;
    size_t id = get_global_id(0);
    uchar3 v = in[((size_t)item + 12) % 64];
    __constant uchar *pieces = (__constant uchar *)(in2 + ((item + 23) & 63));
    uchar16 v2 = (uchar16)(pieces[0], pieces[1], pieces[2], pieces[3], pieces[4], pieces[5], pieces[6], pieces[7], pieces[8], pieces[9], pieces[10], pieces[11], pieces[12], pieces[13], pieces[14], pieces[15]);
    v.y = (uchar)(in3[(item + 39) & 63] + (uchar)SHIFT_BITS);
    v2.s52fb0dac3968147e = v.s0220112210100021;
    v2.s0e2d += v.zxyx;
    v2.s8 = v.x;
    do {
        (out + row + 1)[-1].sb8 += v.yx;
        out[row + 1].sd = (uchar)(in3[(item + 48) & 63] >> (uchar)7);
        v.x += (uchar)((uchar)4 * v2.sf);
        out2[(short)((int)row2 - 32768) + 32768] = v;
        out[row + 2] = v2;
        size_t share = SORTLEN / get_global_size(0);
        size_t extra = SORTLEN % get_global_size(0);
        size_t part_start = id * share + min(id, extra);
        size_t part_end = (id + 1) * share + min(id + 1, extra);
        uint bins[8][2];
        for (int bin = 0; bin < 16; bin++)
            bins[bin / 2][bin % 2] = 0;
        size_t i = part_start;
        for (; i < part_end - 3; i += 4) {
            uint4 digits = (vload4(0, input + i) >> SHIFT_BITS) & 15u;
            bins[digits.x / 2][digits.x % 2]++;
            size_t item2 = get_global_id(0);
            size_t row3 = item2;
            if (n == SHIFT_BITS) {
                bins[digits.y / 2][digits.y % 2]++;
            } else {
                out3[row3] ^= (uint)part_start;
                {
                    bins[digits.y / 2][digits.y % 2]++;
                }
            }
            bins[digits.z / n2][digits.z % 2]++;
            bins[digits.w / 2][digits.w % 2]++;
        }
        for (; i < part_end; i++)
            bins[((as_uint(input[i]) >> SHIFT_BITS) & 15u) / 2][((as_uint(input[i]) >> SHIFT_BITS) & 15u) % 2]++;
        for (int bin = 0; bin < 16; bin++)
            histo[id * 16 + bin] = bins[bin / 2][bin % 2];
    } while (!in);
}
