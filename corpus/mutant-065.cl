//@ case 1
//@ origin cldiverge 0.2.0 seed 1 case 2362 parent memset0_8-large-failing.cl steps host-small-launch type-qualify type-lane space-helper index-flatten atomic-shared type-lane
//@ buffer memory uchar[36864] = 165
//@ buffer in int[64] readonly = -1554980864 0 -2147483647 -1 -12 128 -2 257 -268435455 -1 -2147483647 65536 128 287485674 127 -1 -4928 -4194303 0 1876881105 2147483646 127 32767 2147483647 -165781504 -1672486095 -16 -2 -395635 2147483646 -1155530752 -16384 2078114181 256 1478379 -2147483647 92274688 -899990927 64618332 2147483646 -2 51 6 -463470592 7113 -2147483648 1675440464 -2147483647 -734920704 -8 2147483647 0 -2121133568 5 4194305 -2147483648 1 20280 -25 -16384 3 -1819734016 8 -262143
//@ buffer out int[2]
//@ buffer counters int[4] = 1 -526821288 -13974 -26526
//@ buffer in2 uint[64] readonly = 16383 4294967295 4294966785 3221225471 335544320 2147483649 65535 167051264 4294967115 65535 256 1 4294967295 1458796469 1 0 2006664244 3891818356 257 1 4294967142 32767 4294967288 71326 1 0 4294967295 2731474319 2401143679 519224 67108864 2134130048 1829045915 0 4 1211827264 512 4294967295 65535 4294967294 4294967288 1231 4294959104 131073 4294967295 4290772991 262143 1 4279948564 534978085 1 4294443009 4097 1 1 4294967293 257 460740727 3789885540 4257895529 4294967291 8 4294967295 2843456706
//@ run memset0_8(memory, in, local(16), int(2), out, counters, in2) global 2 local 1
__global int *element(__global int *base, size_t at) {
    return base + at;
}

__kernel void memset0_8(__global volatile uchar *memory, __global int *in, __local int *counters, int n, __global int *out, __global volatile int *counters2, __global uint *in2) {
    size_t item = get_global_id(0);
    size_t row = item;
    size_t item2 = (get_global_id(1) * get_global_size(0) + get_global_id(0)) % get_global_size(0);
    if (get_local_id(0) == 0) {
        counters[0] = 0;
        counters[1] = -800;
        counters[2] = -1;
        counters[3] = 0x579833ed;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = 0; i < n; i++)
        atomic_max(counters + (i & 3u), (int)i >> 28);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    out[row] = counters[get_local_id(0)];
    size_t item3 = get_global_id(0);
    for (uint i = 0; i <= ((uint4)(in2[item + 19] % 5u, in2[item3 + 21], 1u, 9u)).zwyx.w; i++)
        atomic_min(counters2 + (in2[23] & 3u), (int)i);
    memory[get_global_id(0)] = ((int3)(0, *element(in, item2 + 44), 5)).xzy.x;
}
