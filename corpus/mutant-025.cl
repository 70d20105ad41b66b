//@ case 1
//@ origin cldiverge 0.1.0 seed 1 case 2268 parent memset0_32-working.cl steps width-element width-split-store width-partial-store sync-exchange width-partial-store width-partial-store width-partial-store width-element arith-mix width-split-store width-element width-split-load width-split-load width-split-store width-element
//@ buffer memory long[20] = 2774143540
//@ buffer in ushort[64] readonly = 65535 17 0 65534 11 65535 8 65535 65430 1 65426 0 1 65530 127 65479 65535 65408 0 65535 0 65534 65442 6 0 0 65410 65535 65416 65468 65534 7 65535 65535 99 65535 1 65472 1 57 81 0 1 0 1 0 65511 1 71 1 1 1 4 0 80 79 9 65528 1 65410 127 1 17 65408
//@ buffer out ushort[16]
//@ run memset0_32(memory, local(32), in, out) global 16 local 8
__kernel void memset0_32(__global long *memory, __local ushort2 *tile, __global const ushort *in, __global ushort *out) {
    __global ushort *pieces = (__global ushort *)(memory + get_global_id(0));
    long whole = (long)0;
    __global uchar *pieces2 = (__global uchar *)(pieces + 3);
    size_t item = get_global_id(0);
    size_t row = item;
    pieces2[1] = (uchar)(ushort)(as_ulong(whole) >> 48);
    ushort2 v = (ushort2)((ushort)whole);
    char i = 0;
    while (i++ < 1) {
        int own = (int)get_local_id(0);
        __local ushort *pieces3 = (__local ushort *)(tile + own);
        ushort2 whole2 = (ushort2)((ushort)(char)in[item + 38]);
        vstore2(whole2, 0, pieces3);
        if (whole < 3)
            tile[own] = (ushort2)((ushort)2, (ushort)1);
        barrier(CLK_LOCAL_MEM_FENCE);
        __local ushort *pieces4 = (__local ushort *)(tile + (own + 1) % 8);
        __local uchar *pieces5 = (__local uchar *)(pieces4 + 1);
        v = v * (ushort2)((ushort)31) + (ushort2)(pieces4[0], (ushort)((ushort)pieces5[0] | ((ushort)pieces5[1] << 8)));
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    __global uchar *pieces3 = (__global uchar *)(out + row);
    ushort whole2 = (ushort)(v.y + (ushort)((ushort)((ushort)i ^ (ushort)item) >> (ushort)6));
    pieces3[0] = (uchar)whole2;
    pieces3[1] = (uchar)(whole2 >> 8);
    __global uchar *pieces4 = (__global uchar *)(pieces + 0);
    pieces4[get_global_id(0) % 2] = (uchar)(ushort)as_ulong(whole);
    __global uchar *pieces5 = (__global uchar *)(pieces + 1);
    pieces5[1] = (uchar)(ushort)(as_ulong(whole) >> 16);
    __global uchar *pieces6 = (__global uchar *)(pieces + 2);
    pieces6[get_global_id(0) % 2] = (uchar)(ushort)(as_ulong(whole) >> 32);
}
