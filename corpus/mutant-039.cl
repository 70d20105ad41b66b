//@ case 1
//@ origin cldiverge 0.2.0 seed 1 case 1993 parent memset0_8-failing.cl steps host-small-launch data-record arith-series host-offset
//@ buffer memory uchar[20] = 165
//@ buffer in float[128] readonly = 4.5 9.5 8 -4.5 -5 2.5 9 -1 4.5 -4 5.5 0.5 7.5 5 2.5 3 3 8 -3 1 1.5 10 9 -4.5 -2 -1.5 -3 9 -5 -0.5 1.5 -4 9.5 4.5 5.5 -3.5 -4 7.5 1 -3 4 -4.5 9.5 -4.5 6 -0.5 -2 7.5 -2 -2.5 3.5 4 9 0.5 7 4.5 7 9 1.5 5 -5.5 9.5 9.5 -3.5 6.5 -6 6
//@ buffer in2 uint[64] readonly = 4294963288 2147483648 2007891968 128 1872 32769 127 4294964860 4294967288 4294963201 3320119296 720713420 8711 4294967288 4294739777 4294967221 8929185 2123500046 5 4294954550 2147483648 3854499190 2339955294 1 2682662264 2401943412 4294967194 1 4160749567 67108865 832894 257 1709787720 3098315 4294967295 4294967295 0 505 127 4095 912243288 4294967295 4294967109 4294967294 2 2699089614 996258786 1610612736 268435456 1 672696045 854 3731036 3489660928 1 3865439277 1 1 4280521226 1 1 154873506 1816428221 4294967295
//@ buffer out float[69]
//@ buffer in3 int[100] = 0 422635 -359632417 1 -2147483647 -536870912 149024636 4 2147483647 127 -2147483647 -2147483647 100561677 889192448 256 1997332215 33554432 2147483647 2147483646 -2030791311 -1 1087877954 129 -2147483647 -4766 1929694088 -2116348687 1 2147483646 32767 1 -1945128425 3174863 5 100942 2147483646 -2147483647 1408888832 -2147483648 1679887573 -33554431 268435457 -2147483647 257 0 0 -511 -1 -111 2147483647 6172 -2498246 -16094 -1556283392 -262143 -2147483647 1061458058 2095649771 82 -63 0 -1206889 2147483647 65537 -128 -524288 -1
//@ buffer out2 int[73]
//@ run memset0_8(memory, in, in2, int(2), out, in3, out2) global 8 local 2 offset 5
struct S { float2 a __attribute__((aligned(16))); };

__kernel void memset0_8(__global uchar *memory, __constant float2 *in, __global const uint *in2, int n, __global float2 *out, __global const int4 *in3, __global int4 *out2) {
    size_t item = get_global_id(0);
    size_t row = item;
    size_t item2 = get_global_id(0);
    int4 v = (int4)(n);
    for (uint i = 0; i < n; i++)
        v = as_int4(as_uint4(v) + as_uint4(in3[i]));
    out2[row] = v;
    size_t row2 = item2 * 2;
    struct S s = {(float2)(0.0f)};
    s.a = fmax(in[item2 + 32], (float2)((float)get_local_size(0)));
    s.a = s.a + -(float2)((float)get_global_id(0));
    s.a = (float2)((float)get_group_id(0)) + in[item2 + 46];
    barrier(CLK_GLOBAL_MEM_FENCE);
    struct S copy = s;
    copy.a = -in[item2 + 48];
    copy.a = copy.a + in[item2 + 49];
    copy.a = copy.a + (in[item2 + 41] + (float2)((float)get_global_id(0)));
    if (in2[item2 + 28] > in2[item2 + 3] || get_global_id(0) < n)
        s = copy;
    out[row2] = s.a;
    out[row2 + 1] = s.a;
    memory[get_global_id(0)] = 0;
}
