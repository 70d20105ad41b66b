//@ case 1
//@ origin cldiverge 0.2.0 seed 1 case 2685 parent 979bb43303fe444c steps host-small-launch host-repeat-launch host-drop-launch space-private-to-local data-pack host-required-group
//@ buffer memory uchar[20] = 165
//@ buffer in ulong[64] readonly = 0 32767 1 12220983284002225985 4611686018427387903 16140901064495857664 3794400154564569210 18446744073709549528 18446744072635809791 1 1 0 4194303 4294967297 18446744073709551613 18446743523953737727 4294967296 0 18446744073709551614 18446744073709551608 1 18446744073709551578 23887 18446744073709551614 18446744073709289473 471755363406224201 965617480656 1 2005366812011414383 15599757416114267438 18446744056529682431 1217959213029520522 9412767312785702912 0 2122288683001099986 18446744073709510764 0 18446744073709551613 1 6 16469539927487414272 1006078100648904770 17289556877904544332 9733054895422532562 18446603336221196287 18446744073709342303 18446744073449137893 7 7 18446744073695070222 4294967296 17059685862428838932 18446744073709486081 13270599639826082262 86465093642296756 15089269442898546068 4294967297 18446744070160828060 4294967295 18446744073709551615 0 1 18446744073709506443 18446744073709365309
//@ buffer in2 char[256] readonly = 126 7 126 -128 53 17 3 57 126 47 -127 94 1 5 0 0 32 126 6 -127 65 2 -1 67 0 -3 65 -121 0 -3 -127 1 56 8 -27 0 36 7 32 0 126 88 -2 -127 126 -127 100 2 -6 29 126 1 118 -128 -17 -1 -7 16 -1 31 3 5 0 -1 105 119 126
//@ buffer out char[64]
//@ run memset0_8(memory, in, int(3), local(32), in2, out, local(8)) global 6 local 2
struct Holder { size_t a; char b[8]; ushort c; };

void outlined(__global uchar **memory, __global ulong *in, int n, __local char3 *tile, __global char3 *in2, __global char3 *out, __local char3 *pool) {
    size_t item = get_global_id(0);
    struct Holder holder = {get_global_id(0), {0}, (ushort)0};
    size_t row = holder.a;
    pool[get_local_id(0)] = (char3)((char)item);
    for (uint i = 0;; i++) {
        if (i >= n)
            break;
        uint own = (uint)get_local_id(0);
        tile[own] = in2[holder.a + 13];
        barrier(CLK_LOCAL_MEM_FENCE);
        char3 held = tile[0];
        barrier(CLK_LOCAL_MEM_FENCE);
        tile[own] = as_char3(as_uchar3(held) + as_uchar3((char3)((char)get_num_groups(0))));
        barrier(CLK_LOCAL_MEM_FENCE);
        pool[get_local_id(0)] ^= tile[own];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[row] = as_char3(as_uchar3(as_char3(as_uchar3(out[row]) * as_uchar3((char3)((char)31)))) + as_uchar3(pool[get_local_id(0)]));
    (*memory)[(int)((ulong16)(in[item + 10], in[item + 5], 9UL, 5UL, 2UL, 5UL, 9UL, 11UL, 3UL, 1UL, 11UL, 2UL, 15u - get_global_id(0), 3UL, 8UL, 9UL)).s2365b7df0c84a19e.s9] = 0;
}

__kernel __attribute__((reqd_work_group_size(2, 1, 1)))
void memset0_8(__global uchar *memory, __global ulong *in, int n, __local char3 *tile, __global char3 *in2, __global char3 *out, __local char3 *pool) {
    outlined(&memory, in, n, tile, in2, out, pool);
}
