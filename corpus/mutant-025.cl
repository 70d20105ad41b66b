//@ case 1
//@ origin cldiverge 0.2.0 seed 1 case 525 parent memset0_32-working.cl steps host-small-launch type-convert type-swizzle host-group-size sync-barrier
//@ buffer memory uint[20] = 2774143540
//@ buffer in float[64] readonly = -9.826726 -1.8446744e+19 -24.152025 124.48314 -9.007199e+15 2.8380532 297.5 1.267795 2.502247 -1.1754944e-38 2 0.5 -0.29898727 -9.2233715e+18 1.5707964 3.3922114 -4.5036e+15 1.1754944e-38 -7.873032 -8.107199 6 4 2.5 -1.5707964 128.00002 -3.4028235e+38 3 7.2038913 1 1.5707964 84.28691 0.4993983 -2.147484e+09 65520 1.316451e-25 0.7724458 161.49998 -1.0339343e-24 2.147484e+09 -815.69574 -198.50002 5.9604645e-08 0.5 4.294967e+09 -1 5.1379375e-34 -3.5 1.5 0.11183678 -0.8148927 2.1474835e+09 0.86234784 53.900406 84.39857 -0.8998596 3.7837534 -6 2.7540107 1.9916488 32768 -5 -0.11024624 -5.9604645e-08 1.5707964
//@ buffer out short[32]
//@ buffer out2 long[8]
//@ buffer in2 short[64] readonly = -511 7 -8191 -32767 0 0 32766 29435 -32767 1987 257 -10702 129 -3 -27362 -25371 2048 32767 -27224 32766 4 0 22647 -31217 -512 8819 -32767 -6 32766 11056 -4 -30953 3572 -4 -2048 0 15 -3 -13987 -3048 8192 11776 -32767 16986 8421 -6 1 255 1 -11648 -9002 0 32767 0 2 -501 21696 -1024 -1 0 -32767 3 8 32766
//@ buffer out3 int[8]
//@ buffer in3 int[64] readonly = -524287 1073741825 -3 0 -1482195639 65535 -1186423849 2147483647 -1906223 -1922743642 2097151 1160111632 -3 -760831038 321414049 -262144 -4 -7 -127 -536870912 0 88 -8191 2147483646 457796 -2147483647 65535 -2147483647 -337209878 65537 -4 -62844886 127 -437143458 1899726451 1 -6 -896530578 -1 201326592 262143 2147483646 -4194304 5 32768 151937 32769 -1027197609 -65535 16777215 -8 -308425 662816718 2147483646 -536870912 7 257 1 33554432 2147483647 128 -2147483647 -4 -1700821221
//@ buffer in4 uchar[1024] readonly = 0 98 16 69 3 128 47 239 2 9 196 2 7 16 233 8 255 240 251 69 237 1 253 1 6 1 254 250 255 0 4 224 121 252 249 74 254 9 236 254 255 5 1 254 9 1 17 2 8 2 204 252 0 208 192 127 13 47 2 253 0 1 5 233 0 128 0
//@ buffer in5 uchar[128] readonly = 191 1 254 60 254 128 1 52 128 148 3 192 0 254 6 191 1 209 3 252 1 122 0 80 186 109 8 150 254 67 31 1 2 0 246 168 1 1 118 102 15 3 108 0 0 89 0 8 193 8 176 3 4 254 96 188 255 254 224 7 178 5 9 3 0 24 229
//@ buffer out4 uchar[32]
//@ buffer out5 uchar[128]
//@ run memset0_32(memory, in, out, out2, in2, out3, in3, in4, in5, out4, out5) global 8 local 4
__kernel void memset0_32(__global uint *memory, __global float *in, __global short *out, __global long *out2, __global const short *in2, __global int *out3, __global int *in3, __global const uchar16 *in4, __global const uchar2 *in5, __global uchar2 *out4, __global uchar16 *out5) {
    size_t item = get_global_id(0);
    size_t row = item * 4;
    size_t row2 = item;
    size_t row3 = item;
    memory[get_global_id(0)] = 0;
    size_t item2 = get_global_id(0);
    size_t row4 = item2 * 2;
    size_t row5 = item2;
    out[row] = convert_short_sat_rte(in[item + 44]);
    barrier(CLK_LOCAL_MEM_FENCE);
    uchar16 v = in4[item2 + 31];
    uchar2 v2 = in5[item2 + 5];
    v.s5 = (uchar)((uchar)row3 * (uchar)get_group_id(0));
    v2 = shuffle2(v, v, (uchar2)((uchar)0));
    v.se5a = (uchar3)((uchar)row3) / ((uchar3)((uchar)255, (uchar)3, (uchar)127) | (uchar3)((uchar)1));
    v2 = v.sda;
    out4[row4].xy = v2 + v2;
    v.s9 = v2.x;
    out5[row5] = v;
    out4[row4 + 1] = v2;
    out2[row2] = convert_long_sat((short)256);
    out[row + 1] = convert_short_sat(in2[item + 30]);
    out3[row3] = convert_int_sat(in2[item + 2]);
    out[row + 2] = convert_short_sat(in3[item + 31]);
    out[row + 3] = convert_short_sat(-0x25494521);
}
