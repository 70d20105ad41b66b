//@ case 1
//@ origin cldiverge 0.2.0 seed 1 case 1163 parent memset0_128-working.cl steps host-small-launch space-stage-value index-global-form sync-tree space-helper
//@ buffer memory uint[36] = 2774143540
//@ buffer in long[64] readonly = 65536 -7 -2130585942198067851 1013 1 -9223372036854775808 46 -5865456085622677636 -9223372036854775807 -6 65536 144115188075855873 3 -5556150632758473055 -9223372036854775807 3052374793499701248 4294967297 3732395082197759994 -2795880679 1152921504606846975 0 128 17179869183 4611686018427387904 4246280588319253391 2147483647 9223372036854775806 -8465719008822156061 -9223372036854775807 -3191426739792248832 65536 -1 -72057594037927935 4294967295 -2017412192074449566 -9223372036854775807 -2608547493872402432 7798070621569738686 7272928464045604864 32769 65537 6655444384272469315 -6437829257826441634 32769 34791814490 -6 -5389295935312471308 1 -222782379 -542915545 2453095291195164672 926075789019469 5701323927909922963 32767 1 8191 2147483648 0 9223372036854775807 1390566233501335552 1073741824 -1 32767 492209519861644129
//@ buffer out long[8]
//@ run memset0_128(memory, local(32), in, out) global 8 local 2
__attribute__((noinline)) __local long *element(__local long *base, uint at) {
    return base + at;
}

__kernel void memset0_128(__global uint4 *memory, __local uint4 *slots, __global long *in, __global long *out) {
    __local long tile[2];
    size_t item = get_global_id(0);
    size_t row = item;
    slots[get_global_id(0) % get_local_size(0)] = (uint4)(0);
    uint own = (uint)get_local_id(0);
    *element(tile, own) = in[item + 53];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint distance2 = 1; distance2 < get_local_size(0); distance2 *= 2) {
        long held = own >= distance2 ? tile[own - distance2] : 0L;
        barrier(CLK_LOCAL_MEM_FENCE);
        tile[own] = (long)((ulong)tile[own] + (ulong)held);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[row] = tile[own];
    barrier(CLK_LOCAL_MEM_FENCE);
    memory[get_global_id(0)] = slots[get_local_id(0)];
}
