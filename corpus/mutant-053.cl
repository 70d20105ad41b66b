//@ case 1
//@ origin cldiverge 0.1.0 seed 1 case 2437 parent sort_analysis-failing.cl steps splice-body loop-tile index-arithmetic splice-body index-pointer data-pack type-lane flow-loop
//@ buffer input uint[327] = 0 4294967295 496 2147483664 2147483567 53 53 3735928399 2496 305419896 96 13303341 225
//@ buffer histo uint[1024] = 99
//@ buffer memory ushort[80] = 42330
//@ buffer memory2 ushort[80] = 42330
//@ buffer in uint[64] readonly = 2736361472 5 2 2600666938 0 4294967059 3309081728 0 4244396928 3923935197 2944401408 4294967295 0 4294967294 4294966558 1579440836 2096463872 1 4294966271 4294967289 56920342 4 2875432047 0 4294967294 255 65536 0 4294876356 4294967294 1513881600 4294967295 4294967294 1 1 2719815970 665282927 4 201326592 32768 4226008642 0 1 0 1367343104 1 15702 65536 4294705151 4294950912 255 581982071 1 33554431 132916799 4294967289 4294967295 536870911 4294854600 1384836159 4294967290 1 2685414683 0
//@ run sort_analysis(input, histo, uint(327), uint(4), uint(64), memory, memory2, in) global 64 local 64
__kernel __attribute__((reqd_work_group_size(64, 1, 1)))
void sort_analysis(__global uint *input, __global uint *histo, uint SORTLEN, uint SHIFT_BITS, uint LOCAL_WORK_LEN, __global ushort *memory, __global ushort *memory2, __global const uint *in) {
    size_t id = get_global_id(0);
    size_t share = SORTLEN / get_global_size(0);
    size_t extra = ((uint2)(SORTLEN, SHIFT_BITS)).yx.y % get_global_size(0);
    size_t part_start = id * share + min(id, extra);
    size_t part_end = (id + 1) * share + min(id + 1, extra);
    uint bins[16];
    for (int tile = 0; tile < 16; tile += 5) {
        size_t item = get_global_id(0);
        do {
            for (int bin = tile; bin < tile + 5 && bin < 16; bin++) {
                uint *place = bins + bin;
                uint **volatile p = &place;
                **p = 0;
            }
        } while ((SORTLEN & in[(item + 12) & 63] & 4u) && !input);
    }
    size_t i = part_start;
    {
        memory[get_global_id(0)] = 0;
    }
    for (; i < part_end - 3; i += 4) {
        uint4 digits = (vload4(0, input + i) >> SHIFT_BITS) & 15u;
        bins[digits.x]++;
        bins[digits.y]++;
        bins[digits.z]++;
        bins[digits.w]++;
    }
    for (; i < part_end; i++)
        bins[(as_uint(input[i]) >> SHIFT_BITS) & 15u]++;
    {
        memory2[get_global_id(0)] = 0;
    }
    for (int bin = 0; bin < 16; bin++)
        histo[(size_t)mad24((int)id, 16, bin)] = bins[bin];
}
