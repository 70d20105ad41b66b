//@ case 1
//@ origin cldiverge 0.2.0 seed 1 case 701 parent 3210c580fabc20f7 steps data-pack data-table
//@ buffer memory uint[20] = 2774143540
//@ buffer in short[256] readonly = -32767 512 -4864 -67 32767 257 0 127 5944 6 -1 -2 23794 -2 7 -5 -9467 -20 -4704 32767 222 4 -32767 -32767 -32767 16385 512 256 443 16326 -32767 16 -1 -12840 32767 16228 1 16 29789 1 255 18485 0 -22744 -32768 2 -32767 -3 -2049 -32767 31 10780 8 512 -9539 -14176 1023 -8495 32766 31103 -32768 -8 129 -242 -3 -30720 21137
//@ buffer out short[16]
//@ buffer out2 ushort[48]
//@ run memset0_32(memory, in, out, out2, uint(1)) global 4 local 2
union Holder { size_t a; short8 b; };

__kernel void memset0_32(__global uint *memory, __global const short3 *in, __global short3 *out, __global ushort3 *out2, uint n) {
    __constant ushort3 table[6] = {(ushort3)((ushort)65535), (ushort3)((ushort)45262, (ushort)1, (ushort)128)};
    __local short3 tile[2];
    union Holder holder = {get_global_id(0)};
    size_t row = holder.a;
    memory[get_global_id(0)] = 0;
    short3 v = (short3)((short)0);
    size_t item = get_global_id(0);
    size_t row2 = item * 3;
    out2[row2] = table[3];
    out2[row2 + 1] = table[5];
    out2[row2 + 2] = table[n];
    for (uint i = 0; i < 1; i++) {
        int own = (int)get_local_id(0);
        tile[own] = as_short3(as_ushort3(in[holder.a + 14]) + as_ushort3((short3)((short)own)));
        if (i < 6u)
            tile[own] = (short3)((short)get_local_id(0));
        barrier(CLK_LOCAL_MEM_FENCE);
        short3 held = tile[get_global_size(0) % get_local_size(0)];
        barrier(CLK_LOCAL_MEM_FENCE);
        tile[own] = as_short3(as_ushort3(held) + as_ushort3(v));
        barrier(CLK_LOCAL_MEM_FENCE);
        short3 held2 = tile[get_local_size(0) - 1 - own];
        barrier(CLK_LOCAL_MEM_FENCE);
        v ^= held2;
    }
    out[row] = v;
}
