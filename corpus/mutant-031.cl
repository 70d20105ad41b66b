//@ case 1
//@ origin cldiverge 0.1.0 seed 1 case 2367 parent memset0_32-working.cl steps sync-tree width-split-store width-split-load width-split-load width-element arith-constant sync-nest width-split-load arith-constant data-union
//@ buffer memory uint[20] = 2774143540
//@ buffer in float[256] readonly = 6 -0.5 8.5 7 1 3 8.5 9 -5.5 -2.5 -2 4 9.5 3 -5.5 8 -2.5 -1 1.5 -3 4 -3.5 6 -6 9 -4 9.5 7.5 3 -4.5 2.5 5 -3 2 5 3.5 9.5 3 9.5 2.5 7 -3.5 7.5 -5.5 2.5 8 2 -2 8 2.5 7 2 4.5 -6 -6 -3 8.5 6.5 9 -1 -6 -3 6.5 -3 -3.5 5 -1
//@ buffer out float[16]
//@ buffer total uint[16]
//@ buffer in2 uint[64] readonly = 33554432 3559923877 2684354560 4294967295 0 4294967294 3801273384 32769 8192 2263025607 4294967294 4294967294 0 1 3314186444 4294967290 3186393088 4294967289 406 3180740608 4294967295 255570176 1 1883386592 128 4294879258 4294967294 4294966789 0 4294945303 4294967294 4250014352 2442323687 3383261707 1 65536 3911181312 3766963570 4286578687 3514391530 1683682 4294967295 4 2206407887 10868509 296576841 80014789 4026531841 1048577 959 4294967293 2115064274 4294967295 2 32768 0 3 4294967295 2 32769 4294966272 4294903125 4294967288 256
//@ buffer out2 uint[32]
//@ buffer in3 int[128] readonly = -347 -4 2147483646 -2147483647 -3 -1 -25958835 2147483647 1 -2147483647 1 -129 503316480 827577425 125422 32767 -1082506938 -2503 255 2147483646 -128 0 256 256 2147483646 -796884992 2097153 313786 0 -2147483647 -4 -10566090 -2147483647 536870913 -66899974 -1790746 -118143 -7 4 1618178943 0 -1048575 -1258098688 -2147483647 32769 2147483646 2147483646 684138423 -56369733 32768 -1596 255 2049 94289599 2147483646 616397981 2147483646 -2056250845 -26107 65536 2147483647 15 1 4 -1 -2 183949
//@ buffer out3 int[32]
//@ buffer out4 int[16]
//@ run memset0_32(memory, in, out, total, in2, out2, in3, out3, out4) global 16 local 8
union U { int2 a; int2 b; int c[2]; };

__kernel void memset0_32(__global uint *memory, __global float3 *in, __global float *out, __global uint *total, __global const uint *in2, __global uint *out2, __global const int2 *in3, __global int2 *out3, __global int *out4) {
    __local uint tile[8];
    uint acc = 0u;
    size_t item = get_global_id(0);
    size_t row = item * 2;
    uint v = 0u;
    uint v2 = acc;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    int own = (int)get_local_id(0);
    __global const ushort *pieces = (__global const ushort *)(in2 + (item + 12));
    tile[own] = upsample(pieces[1], pieces[0]) + (uint)own;
    if (get_group_id(0) != 0)
        tile[own] = v;
    barrier(CLK_LOCAL_MEM_FENCE);
    uint held = tile[own];
    barrier(CLK_LOCAL_MEM_FENCE);
    v2 += held;
    if (get_group_id(0) < 2)
        goto label1;
    {
        v2 -= 8u;
    }
label1:
    out2[row] = 0u;
    out2[row + 1] = v2;
    __local float3 tile2[8];
    size_t item2 = get_global_id(0);
    size_t row2 = item2;
    uint own2 = (uint)get_local_id(0);
    size_t item3 = get_global_id(0);
    size_t row3 = item3;
    size_t row4 = item3;
    tile2[own2] = in[item2 + 37];
    union U u = {in3[item3 + 37]};
    u.b = (int2)((int)row2);
    if ((get_global_id(0) & 7u) < 3)
        u.b = as_int2(as_uint2((int2)(own)) + as_uint2((int2)(-0x79f905b0, 0x22ef1a0a)));
    u.b = (int2)((int)row2) | (int2)((int)get_local_id(0));
    acc ^= in2[item3 + 18];
    acc = (uint)item2;
    out3[row3] = as_int2(as_uint2(as_int2(as_uint2(out3[row3]) * as_uint2((int2)(31)))) + as_uint2(u.b));
    out4[row4] ^= u.c[0];
    for (uint distance2 = 1; distance2 < get_local_size(0); distance2 *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (!(own2 % (2 * distance2)) && 1) {
            __local float *pieces2 = (__local float *)(tile2 + own2);
            __local float *pieces3 = (__local float *)(tile2 + (own2 + distance2));
            float3 whole = tile2[own2] + vload3(0, pieces3);
            pieces2[1] = whole.y;
            pieces2[2] = whole.z;
            pieces2[0] = whole.x;
        }
    }
    __local float *pieces2 = (__local float *)(tile2 + own2);
    out[row2] = vload3(0, pieces2).y;
    memory[get_global_id(0)] = 0;
    total[get_global_id(0)] = acc;
}
