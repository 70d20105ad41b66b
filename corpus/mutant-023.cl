//@ case 1
//@ origin cldiverge 0.2.0 seed 1 case 2343 parent 202d76c63afd00fc steps host-argument-to-constant host-global-size call-outline index-pointer
//@ buffer memory ushort[20] = 42330
//@ buffer in float[256] readonly = 0 4 0 -11.9457 -0.33040377 -0.29092425 -2.0129887e-07 -9.223373e+18 0.32844803 0.00069811346 0 4.5035996e+15 inf -61.566357 1.5498918 2.0447805 -16.709208 -0.6903778 -0.0 -6.5 2 4.294968e+09 3.4028235e+38 65535.996 4.5036e+15 -128 -1.5707964 -4.294968e+09 -0.5 -0.15497388 -1.4547671e+37 -0.6762683 -inf 2136.1265 5.9604645e-08 0.83294237 2.1474835e+09 -16777218 32.44713 -50.651646 255.99998 3.1415927 1.8446746e+19 33.5 -197.5 -65520 nan 5.846458e+19 0.5 -0.4963335 4.294968e+09 65520 -0.2242886 0.08388544 4.636399e+29 9.223373e+18 16777218 nan -42.500004 1.0369886 -0.025250966 1.6392081e+15 7.7564626e+26 -0.50000006 5.5 nan 5.0665117e-06
//@ buffer out int[64]
//@ buffer out2 float[256]
//@ buffer counters ulong[4] = 11158118208058360428 14463446691490652160 18446744073709551615 18302628885633695744
//@ buffer counters2 ulong[4] = 6638 18446181123756130305 213239400 13835058055282163711
//@ run memset0_16(memory, in, out, out2, counters, counters2) global 9 local 3
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
void outlined(__global float4 *out2, size_t row, __global float4 **in, size_t item, int n, __global ushort **memory) {
    __global float4 *place = *in + (item + 9);
    out2[row + 1] = *place * (*in)[9];
    out2[row + n] = (*in)[item + 11] * (*in)[2];
    out2[row + 3] = (*in)[item + 33] * (float4)(0.26200917f, -27.709087f, -INFINITY, -3.7128072f);
    (*memory)[get_global_id(0)] = 0;
}

__kernel void memset0_16(__global ushort *memory, __global float4 *in, __global int4 *out, __global float4 *out2, __global volatile ulong *counters, __global volatile ulong *counters2) {
    int n = 2;
    for (uint i = 0; i <= get_group_id(0); i++)
        atom_min(counters + n, (ulong)n << (ulong)i);
    for (uint i = 0; i < (get_local_id(0) & 3u); i += 2)
        if (4 && ((i + 0u) & 4u))
            atom_dec(counters2 + n);
    size_t item = get_global_id(0);
    size_t row = item;
    size_t row2 = item * 4;
    out[row] = in[item + 16] || in[(short)49];
    out2[row2] = in[item + 3] + (float4)(0.99507713f, -65504.0f, 0.58042157f, -6.0f);
    outlined(out2, row2, &in, item, n, &memory);
}
