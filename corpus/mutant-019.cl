//@ case 1
//@ origin cldiverge 0.2.0 seed 1 case 2709 parent 4d0e645275e7730c steps space-constant flow-loop flow-goto
//@ buffer memory ushort[20] = 42330
//@ buffer in long[64] readonly = -8 -19213709919156148 -7 477448863 -56980582100 -9223372036854775808 2 9223372036854775806 -759098429770039296 -9223372036854775807 -9223372036854775808 -511 -1073741824 6116480093217882112 65535 4294967296 -1125899906842623 5658612354664147960 1 32768 -13491 321772156913 9223372036854775806 9223372036854775806 1583804521505483553 1839 1 2147483647 -9223372036854775807 -4839843162686308352 -4009033860205073278 -16777216 0 9223372036854775807 -2251799813685247 -2834937275320631296 35889668957689819 8620079709286994239 -68719476735 4294967296 9223372036854775807 16 -1 7 9223372036854775807 828749206141973261 -68505195983859005 -6021758970372232041 0 -1042780 2147483648 8214565720323784704 -9223372036854775808 -3 1514 2882303761517117440 -2441550024796503900 4294967295 -9223372036854775807 -1073741823 -576460752303423488 63636 9223372036854775806 5218183226998940055
//@ buffer in2 char[256] readonly = 126 7 126 3 17 0 -46 -1 17 7 -127 16 0 -7 -127 66 32 -3 0 126 60 0 0 7 -67 1 81 29 -1 48 -3 1 -127 65 77 1 9 -92 126 1 17 12 64 1 21 -128 29 -1 5 0 1 0 17 1 -128 3 14 66 126 -33 -7 35 -47 126 -31 -85 -31
//@ buffer in3 float[256] readonly = -1 3.5 8 9.5 9.5 3 6 7.5 1.5 3.5 -5 -1.5 -2 -0.5 5 -1.5 -2 -4 -3 -5 1 -2 8 1 7.5 0.5 9 -0.5 2 5.5 -2.5 -4 4 1.5 6.5 8.5 -4.5 -1 7 -4.5 -6 -6 -3 5.5 -1 6 5 7 -5.5 0.5 3.5 1.5 8.5 4.5 9 8.5 7 -6 2.5 -0.5 7.5 9 -4 6 0.5 1 3
//@ buffer out uint[4]
//@ buffer out2 long[4]
//@ buffer out3 float[64]
//@ buffer out4 char[16]
//@ run memset0_16(memory, int(0), in, in2, in3, out, out2, out3, out4, uint(1)) global 4 local 1
static inline uint helper(long *a, float16 a2, char3 a3, float3 a4, __global float16 *out3, __global char3 *out4, uint n) {
    size_t item = get_global_id(0);
    size_t row = item;
    size_t row2 = item;
    uint r = 1u;
    *a = (long)((ulong)*a + (ulong)(long)a3.z);
    long t = *a;
    float16 t2 = a2;
    char3 t3 = a3;
    float3 t4 = a4;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    {
        uint pass = 0;
    label1:
        if (!(pass < n))
            goto label3;
        {
            r = r + (uint)((int)t3.z && (int)t3.x);
        }
    label2:
        pass++;
        goto label1;
    label3:;
    }
    out3[row] = t2;
    out4[row2] = as_char3(as_uchar3(as_char3(as_uchar3(out4[row2]) * as_uchar3((char3)((char)31)))) + as_uchar3(t3));
    return r;
}

void outlined(__global ushort *memory, int n, __constant long *in, __global char3 *in2, __constant const float3 *in3, __global uint *out, __global long *out2, __global float16 *out3, __global char3 *out4, uint n2) {
    size_t item = get_global_id(0);
    size_t row = item;
    size_t row2 = item;
    long x = in[item + 43];
    uint result = helper(&x, (float16)((float)get_local_id(0)), in2[item + 2], in3[item + 40], out3, out4, n2);
    out[row] = out[row] * 31u + result;
    out2[row2] = (long)((ulong)(long)((ulong)out2[row2] * (ulong)31L) + (ulong)x);
    memory[get_global_id(0)] = n;
}

__kernel void memset0_16(__global ushort *memory, int n, __constant long *in, __global char3 *in2, __constant const float3 *in3, __global uint *out, __global long *out2, __global float16 *out3, __global char3 *out4, uint n2) {
    outlined(memory, n, in, in2, in3, out, out2, out3, out4, n2);
}
