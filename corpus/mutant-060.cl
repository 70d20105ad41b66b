//@ case 1
//@ origin cldiverge 0.2.0 seed 1 case 2153 parent 051a4e3bcb95f5b4 steps host-small-launch space-global host-data index-variable-type index-arithmetic space-stage-value space-stage-value
//@ buffer memory ushort[20] = 42330
//@ buffer out float[96] = 4.5 7.5 3.5 1 2 6 -2 -2 -4.5 -4.5 5 9 9 -5 10 5.5 -1.5 -2.5 10 -0.5 9 0.5 3.5 7.5 4 1.5 0.5 -6 0.5 -6 2.5 9.5 -3.5 4 -5.5 9 5 7 -0.5 1 -3 9 -4 1.5 6 0 -2 10 -3 10 -4 -1.5 3 4 10 6 3 5 1.5 2 4 4.5 5 3.5 3 9 10
//@ buffer in float[64] readonly = 201.49998 3.4028235e+38 48.047585 -6.9674125e-14 240.50002 -65520 -3.4028235e+38 -5 nan -0.3073127 0.92571414 2 32767.998 2.0680176e-08 -11224.118 3.4028235e+38 33.685104 65504 -0.22259918 13235.8125 0.546784 2.20667 1.2822541 -65520 -3.1415927 -0.44645098 32768 277.49997 80.02247 3.5 128.5 97.772064 165221.9 -32767.998 9.706414e+19 -1.8998446e+16 1 5.5 -0.0033953942 2 261.49997 -0.17490382 -2.0185055e+31 3.4028235e+38 1.1754944e-38 0.2706976 82.60171 120.49999 2.8677893 0.24209721 228.49998 1.4779031e-27 101.5 0.02213004 3.0916048e-29 -0.36813024 102.49632 -58.787247 65520 498915.6 -1.1754944e-38 121.8406 0.09511893 52.116417
//@ buffer in2 float[64] readonly = 0 -1 -4.5 7 3 6.5 3.5 2.5 -1 9 1.5 2 1 -2.5 2 9.5 8.5 1.5 0 -5 -5 9 -2.5 7 -0.5 4.5 5.5 5.5 1 2 10 8 -4 10 -1 4.5 1 4 -4 1 6.5 -4.5 7.5 0.5 2 -4 1.5 -5 7.5 -1 -3.5 -1 2.5 4.5 9.5 5 8 -0.5 10 5.5 5 -2 -3.5 -3.5
//@ run memset0_16(memory, out, in, in2) global 8 local 2
__kernel void memset0_16(__global ushort *memory, __global float *out, __global float *in, __global float *in2) {
    __local float slots[2];
    __local int slots2[2];
    short item = get_global_id(0);
    slots2[get_local_id(0)] = (int)mul24((uint)item, (uint)6);
    barrier(CLK_LOCAL_MEM_FENCE);
    size_t row = slots2[get_local_id(0)];
    out[row] = log1p(3.8498511f);
    out[row + 1] = fmod(in[(size_t)item + 34], in[(size_t)item + 4]);
    slots[get_local_id(0)] = asin(in[(size_t)item + 40]);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[row + 2] = slots[get_local_id(0)];
    out[row + 3] = normalize(in2[(size_t)item + 13]);
    out[row + 4] = step(-5.5f, -5.0f);
    out[row + 5] = asinh(in[(size_t)item + 39]);
    barrier(CLK_LOCAL_MEM_FENCE);
    memory[get_global_id(0)] = 0;
}
