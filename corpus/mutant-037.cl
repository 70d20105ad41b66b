//@ case 1
//@ origin cldiverge 0.2.0 seed 1 case 2426 parent 87b0e9e3cdf73af6 steps splice-expression arith-opaque host-data arith-expression splice-expression
//@ buffer memory ushort[20] = 55238 4 1 0 0 9 41864 14432 64 1 65407 28639 13993 49125 63896 65534 8 54455 65535 149
//@ buffer in float[512] readonly = 0.22771388 8 -2.1906423e-09 121266.95 5.5 0.49999997 32768 1 8388607.5 -0.47678247 0.3585799 -16.82375 158.5 -8 -1.9925488 1.1754944e-38 -0.16346583 -0.38059247 -0.45099318 -8388607.5 236.49998 233.50002 2.3732555 2.5 6.1035156e-05 0.108696856 58.43696 -1 49.500004 4.294968e+09 -1.8441206e+19 1.0224216e-23 1 -256893.69 1.1754944e-38 -7 0.34930784 0.492647 9 -3.4028235e+38 0.93624526 0.55036753 4.5036e+15 1.1754944e-38 -76.49999 5.9604645e-08 -2.487977 -9.2233715e+18 -0.50000006 -0.07971776 919607680 1.9999999 0.5 3.3486314 -0.27296877 0.27787888 -128.00002 0.50000006 0.5 9.5 4.5036e+15 128.00002 -3.4028235e+38 -2.035598e-12 -5.9604645e-08 -505.07095 -16.080168
//@ buffer out float[256]
//@ buffer out2 uint[32]
//@ buffer in2 int[512] readonly = 852072118 3 7 2147483646 8 0 -1 1694482432 -1 0 536870912 2996682 3 -128 61734847 1 536870911 -2146079931 -2147483647 -1336999568 1610612736 2147483646 2147483647 -7 -579585588 4095 197522224 3 -2 -4032 2123038720 100661980 -1541989308 2147483646 1 3 2147483646 2147483646 1048577 -131071 -129 -16777216 -2147483647 1709477827 -1 -2147483647 656 -255 -2147483647 -536870913 725 4096 -5 1732462721 1336684544 131072 32767 118700224 -219255 -1354064841 256 -1922893107 -8 129 -1635996773 -262143 -5
//@ buffer out3 int[192]
//@ buffer out4 uint[32]
//@ run memset0_16(memory, in, out, out2, in2, out3, out4) global 8 local 2
__kernel void memset0_16(__global ushort *memory, __global float8 *in, __global float8 *out, __global uint4 *out2, __global const int8 *in2, __global int8 *out3, __global uint4 *out4) {
    size_t item = get_global_id(0);
    size_t item2 = get_global_id(0);
    size_t row = item2 * 3;
    int8 t = ~(select((int8)((int)get_local_id(0)), in2[item2 + 14], in2[item2 + 42]) >> as_int8(as_uint8((int8)((int)item)) * as_uint8((int8)((int)get_local_id(0)))));
    int8 t2 = t;
    int8 t3 = t2;
    out3[row] = t;
    out3[row + 1] = t2;
    out3[row + 2] = t3;
    size_t item3 = get_global_id(0);
    size_t row2 = item3;
    size_t item4 = get_global_id(0);
    out4[row2] = (uint4)(0);
    size_t row3 = item4;
    size_t row4 = item * 4;
    out2[row3] = (uint4)(0);
    memory[get_global_id(0)] = 0;
    volatile float opaque = 7.9542555e+37f;
    out[row4] = in[item + 47] - (float8)(2.5f, opaque, 1.5707964f, 1193.266f, 0.49999997f, INFINITY, 406.48236f, -5.854427f);
    out[row4 + 1] = in[item + 34] - (float8)(5.9604645e-08f, -0.8126295f, 65504.0f, 14.109281f, 7.1463205e+16f, 1.192252e-20f, 7.989982e-13f, 0.00013804236f);
    out[row4 + 2] = in[item + 39] / in[item + 49];
    out[row4 + 3] = -in[item + 48];
}
