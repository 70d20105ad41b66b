//@ case 1
//@ origin cldiverge 0.2.0 seed 1 case 992 parent memset0_128-working.cl steps space-table-lookup space-stage-value space-helper space-helper space-table-lookup space-stage-value space-helper index-cast space-table-lookup space-table-lookup space-local-argument space-helper
//@ buffer memory uint[36] = 2774143540
//@ run memset0_128(memory, local(8)) global 8 local 4
__constant ushort table[8] = {0, 1, 2, 3, 4, 5, 6, 7};
__constant int table2[8] = {7, 6, 5, 4, 3, 2, 1, 0};
__constant ulong table3[8] = {7, 6, 5, 4, 3, 2, 1, 0};
__constant ushort table4[8] = {7, 6, 5, 4, 3, 2, 1, 0};

__local ushort *element2(__local ushort *base, size_t at) {
    return base + at;
}

static ushort load2(__constant ushort *base, size_t at) {
    return (ushort)table3[7 - base[at]];
}

__attribute__((noinline)) ushort load(__constant ushort *base, size_t at) {
    return load2(base, at);
}

__attribute__((noinline)) __global uint4 *element(__global uint4 *base, size_t at) {
    return base + at;
}

__kernel void memset0_128(__global uint4 *memory, __local ushort *slots) {
    __local int slots2[4];
    *element2(slots, get_local_id(0)) = load(table, get_global_id(0));
    barrier(CLK_LOCAL_MEM_FENCE);
    slots2[(short)((int)get_local_id(0) - 32768) + 32768] = (int)table4[7 - table2[7 - slots[get_local_id(0)]]];
    barrier(CLK_LOCAL_MEM_FENCE);
    *element(memory, (size_t)(ushort)slots2[get_local_id(0)]) = (uint4)(0);
}
