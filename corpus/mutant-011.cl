//@ case 1
//@ origin cldiverge 0.2.0 seed 1 case 2277 parent 8ab2cb5ac8becc37 steps host-small-launch data-pack host-add-dimension space-table-lookup host-offset loop-bound-argument
//@ buffer memory ushort[20] = 42330
//@ buffer in uchar[256] readonly = 254 231 222 255 6 255 210 0 254 127 254 141 254 13 94 1 3 254 229 246 0 254 36 33 24 1 204 4 128 254 254 228 7 1 3 1 12 3 20 145 0 193 1 30 255 8 191 250 2 252 148 78 137 9 223 1 252 17 1 8 0 254 0 1 0 255 1
//@ buffer out ulong[256]
//@ buffer in2 ulong[1024] readonly = 18446744073709551615 139478 7123125616058348982 2199023255552 2679347041793304198 18446744073709551614 13951623880012464128 4 0 4294967296 18446744073709551614 13105017518810988544 8992239623073480996 18446744073709551615 18446744073709551614 2147483649 65535 8266177283919518619 524287 0 18446744073709551614 32768 18446744073709551615 0 9223372036854775807 17358492274673213365 18446744073705979016 18446744073709551615 18446744072296326012 5763165266439529151 8 18429920853517674684 150503435005722624 18446744073709551609 18446744073709551614 14402511608330846208 18446744073709551613 0 9249388427575254077 0 1 15564440312192434176 0 4549033321027686264 16493888850940903076 18446744073709551615 1 12399084461852686041 7957274507504453398 2047 18446744073602976545 18446744073709551615 18446744072888232895 14785882310092783616 18446744073709551615 5709888650247928454 18446744073709547519 524288 2409659041672545792 5185656077216754400 9479483479335895040 1 16 18446744073709551615 9642856685125238188 0 18446744073709551614
//@ buffer out2 uchar[64]
//@ run memset0_16(memory, in, out, in2, out2, int(2), int(2)) global 1x3 local 1x1 offset 0x100
struct Holder { ulong16 a; int b; int2 c[3]; };
__constant long table[3] = {0, 1, 2};

__attribute__((noinline)) void outlined(uchar3 *a) {
    *a = (uchar3)((uchar)3) - (uchar3)((uchar)(get_local_id(1) * get_local_size(0) + get_local_id(0)));
}

static ulong16 helper(uchar3 a, __global ulong16 *in2, __global uchar3 *out2, int n, int n2) {
    size_t item = (get_global_id(1) - get_global_offset(1)) * get_global_size(0) + get_global_id(0);
    size_t row = item;
    ulong16 r = (ulong16)(0UL);
    a = a;
    for (uint pass = 0; pass < n2; pass++)
        outlined(&a);
    uchar3 t = a;
    r = in2[item + 6] + convert_ulong16(t.s0201210021220110);
    r = r + ((ulong16)(get_num_groups(0) * get_num_groups(1)) | in2[item + 27]);
    out2[row] = out2[row] * (uchar3)((uchar)31) + t;
    return r;
}

__kernel void memset0_16(__global ushort *memory, __global uchar3 *in, __global ulong16 *out, __global ulong16 *in2, __global uchar3 *out2, int n, int n2) {
    size_t item = (get_global_id(1) - get_global_offset(1)) * get_global_size(0) + get_global_id(0);
    size_t row = (size_t)table[item];
    struct Holder holder = {helper(in[item + 18], in2, out2, n, n2), 0, {(int2)(0)}};
    out[row] = holder.a;
    memory[(get_global_id(1) - get_global_offset(1)) * get_global_size(0) + get_global_id(0)] = 0;
}
