//@ case 1
//@ origin cldiverge 0.2.0 seed 1 case 144 parent memset0_16-failing.cl steps host-small-launch data-record call-helper
//@ buffer memory ushort[20] = 42330
//@ buffer in int[64] readonly = 0 -20852838 -2482 3 2147483647 -189 0 -1 257 1975247 1928188521 2 -67108865 -66085014 -1 5 -2147483648 -1 17 -8 -2147483647 -2147483648 32767 64229 -2 698 -1726088114 507652096 3 -262144 127 -1073741824 1832021279 1 2147483647 131072 131071 -7 -181445729 2147483646 -268435456 -236072 0 -1 -1215524462 10983 128 0 304087040 1724341479 -1 -2147483647 -2147483647 -1246245668 -455 32768 65536 -928879360 -2065058582 -3 -1555741587 -2097152 157669027 228200994
//@ buffer out int[32]
//@ buffer out2 long[16]
//@ buffer out3 long[32]
//@ buffer out4 long[64]
//@ run memset0_16(memory, in, out, out2, out3, out4) global 16 local 4
struct S { short a; long2 b[2]; };
struct S2 { struct S a __attribute__((aligned(32))); volatile ushort b; };
struct S3 { int *a; };

struct S2 helper(uchar16 a) {
    struct S2 r = {{(short)17}, (ushort)7};
    uchar16 t = a;
    r.b = (ushort)a.s0;
    return r;
}

__kernel void memset0_16(__global ushort *memory, __global int *in, __global int *out, __global long *out2, __global long *out3, __global long2 *out4) {
    size_t item = get_global_id(0);
    size_t row = item * 2;
    size_t item2 = get_global_id(0);
    size_t row2 = item2 * 2;
    size_t row3 = item2 * 2;
    struct S2 result = helper((uchar16)((uchar)row));
    out3[row2] = (long)result.a.a;
    out4[row3] = result.a.b[0];
    out4[row3 + 1] = result.a.b[1];
    out3[row2 + 1] = (long)result.b;
    size_t row4 = item;
    int v = in[item + 5];
    struct S3 s = {&v};
    *s.a = (int)((uint)*s.a + (uint)v);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    out[row] = *s.a;
    out2[row4] = (long)*s.a;
    out[row + 1] = v;
    memory[get_global_id(0)] = 0;
}
