//@ case 1
//@ origin cldiverge 0.2.0 seed 1 case 2190 parent 3db3a7ef7523b9cd steps flow-jump flow-fork emi-prune
//@ buffer memory ushort[20] = 42330
//@ buffer in char[64] readonly = -69 -97 0 126 0 2 -128 -14 61 41 0 4 97 -128 5 -5 64 -31 126 -1 -7 2 -127 -2 4 0 17 -3 2 45 52 -8 0 127 -18 -50 1 1 17 16 1 5 -127 -7 84 -4 -127 0 -5 5 1 3 -5 -37 -2 4 31 -127 -128 63 -7 5 127 -89
//@ buffer out float[64]
//@ buffer in2 float[256] readonly = 4 -2.5 5.5 -6 9.5 9.5 10 1 -5 8.5 -6 7.5 -0.5 1.5 -5.5 -2 -5 -2 -5 6 1.5 0 -2.5 10 3 3 -3 8 2 2 10 6 -2.5 -2 1 -0.5 9 0 10 5.5 0 5 1 4.5 1 -2 2 -0.5 -1 -1 7 0 -5 -2 8 6 -0.5 8 5 -3.5 3 5.5 0 6 -6 5 8.5
//@ buffer in3 char[64] readonly = 64 3 -7 -127 96 0 -107 -1 72 -128 -128 5 6 -1 48 -127 -4 7 -91 -7 6 -31 3 -8 -1 0 9 97 17 9 -1 0 -127 6 126 -1 -3 -127 -125 9 -4 17 -4 -6 -101 8 -31 -127 64 -34 -91 -5 -128 7 -63 8 16 50 -4 70 28 -2 -65 -3
//@ buffer in4 uint[64] readonly = 4149284208 4294950911 4294950913 3519097 0 4294967295 3544465408 4294967169 4294967294 65 4294967295 2147483647 6 195423777 4026531840 127 4291473113 1 4292632473 4294967295 4294967289 7 1 32769 1627587567 0 2069615885 2805463725 4 3758096385 128 11467 4294967293 1 4294967294 0 120065 4160749567 5057 293601280 3309174784 131072 4294967289 3682348378 1864010484 1287506508 4278190081 0 2776379371 179605248 1 4294967295 4023797484 2147483648 4261412863 4 4294967294 4294967292 2667577344 1468306447 4294958664 65535 2467097160 4294967279
//@ buffer out2 uint[16]
//@ run memset0_16(memory, in, out, in2, in3, int(4096), in4, out2) global 16 local 4
static float4 helper(char a, __global float4 *in2, __global const char *in3, int limit) {
    size_t item = get_global_id(0);
    float4 r = (float4)(-0.5f);
    a = (char)((uint)a << (uint)(char)3);
    char t = a;
    if ((ushort)t != (ushort)a) {}
    r = in2[item + 4];
    if (convert_uint_sat(in3[item + 40]) & 1u)
        r = r + (in2[item + 12] + in2[item + 0]);
    if (item >= limit)
        return (float4)(0.0f);
    return r;
}

__attribute__((noinline)) void outlined(__global ushort *memory, __global char *in, __global float4 *out, __global float4 *in2, __global const char *in3, int limit) {
    size_t item = get_global_id(0);
    size_t row = item;
    float4 result = helper(in[item + 22], in2, in3, limit);
    out[row] = result;
    memory[get_global_id(0)] = 0;
}

__kernel void memset0_16(__global ushort *memory, __global char *in, __global float4 *out, __global float4 *in2, __global const char *in3, int limit, __global uint *in4, __global uint *out2) {
    size_t item = get_global_id(0);
    size_t row = item;
    if (8u < in4[item + 12]) {
        outlined(memory, in, out, in2, in3, limit);
    } else {
        out2[row] = (uint)limit;
        {
            outlined(memory, in, out, in2, in3, limit);
        }
    }
}
