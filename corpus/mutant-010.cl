//@ case 1
//@ origin cldiverge 0.2.0 seed 1 case 2013 parent memset0_16-failing.cl steps host-small-launch index-mirror index-flatten call-helper
//@ buffer memory ushort[20] = 42330
//@ buffer in short[128] readonly = -20370 -1 -2647 6668 -9 4 256 -32767 -16757 -23746 16383 32766 -32767 -14308 13659 4095 32766 -339 1536 16 128 194 32766 -32768 -67 -16384 544 0 6 4 841 0 -32767 32766 6 -6033 -32767 32766 -32767 22 -4 -1 2 -257 -528 3269 32766 0 872 -17408 -6181 -129 28884 -14336 32767 -19328 12 32766 256 -32767 -32768 32766 -1 1536 32766 128 -32768
//@ buffer in2 float[64] readonly = 9 -5 8 -1.5 -1 -4 1 9.5 9 -6 2.5 -4 7.5 3.5 2.5 -5 -6 -1.5 6.5 0.5 6 1 1 0.5 0.5 -1.5 -5.5 5.5 0 2 7 4 0 -4.5 -2.5 0.5 6 -2 3.5 0.5 4 3.5 2.5 5.5 9.5 0.5 -2 0 5 -2 -1.5 -5 5.5 3.5 5 0 7.5 -4 -1 -3 1 -1 -4 -0.5
//@ buffer out long[8]
//@ buffer out2 float[4]
//@ buffer in3 float[64] readonly = -2.5 0.5 9.5 10 1.5 6.5 -2.5 4 0 -0.5 9 -5 7.5 -4 -2 4 2.5 6 -2.5 2 -3 -4 2 6 10 -1.5 1.5 1.5 0 -4 -3 7.5 2 7.5 4.5 -3.5 6 -2.5 2.5 -1.5 -1 -5 -5.5 9.5 7.5 3.5 -4 8 -1 -4.5 2 6.5 1.5 -3.5 -1.5 3.5 -1.5 -5 1 3.5 -3 10 4 -3
//@ buffer in4 long[128] readonly = -330140827920337 65535 6029974271 32767 -5 -9223372036854775807 -9223372036854775807 9223372036854775807 5022566320292495360 -457063 65536 -4791363997722992211 5 5443217 0 9223372036854775806 -6252534928020398080 524287 -17117 7991574975337479677 754838701258008983 2127077911021727261 -4398046511104 6 484501963103943319 6413131057854222422 0 17 7791402352095099097 -83234131 576460752303423488 -8063 -9223372036854775807 -4264044701 7167409423987789375 -2195117758306320384 4954873636457545728 4517022005674788680 629 -598 144115188075855873 -5 8835 -9223372036854775807 507815850883906978 -929992630195643 -35184372088832 4 -67108864 -1 1068727132587148815 -9223372036854775808 1277225783191465482 65535 -368450744514248704 -9223372036854775807 2147483649 -1 -313602957715 9223372036854775806 9223372036854775807 -2888139189970484822 0 -8 1000037934797346 4935171135412109312 -8331916602231
//@ buffer out3 float[4]
//@ run memset0_16(memory, in, in2, out, out2, in3, uint(3), in4, out3) global 4 local 2
struct S { short2 a; float b; int4 c; };

__attribute__((noinline)) static long2 helper(struct S a, float a2, __global const float *in3, uint n, __global long2 *in4, __global float *out3) {
    size_t item = get_global_id(0);
    size_t row = item;
    long2 r = (long2)(0L);
    short2 t = a.a;
    a2 = a2 + -a2;
    a2 = a2 + (get_local_id(0) == get_local_id(1) ? 10.0f : a2);
    a2 = fma(in3[item + 42], a2, a2);
    float t2 = a2;
    r = as_long2(as_ulong2(r) + as_ulong2((long2)((long)t.x, (long)t.x)));
    if (n == (uint)t.x % 5u || ((10u ^ (uint)t.y) & 2u))
        r = as_long2(as_ulong2(r) + as_ulong2(convert_long2(t)));
    r = as_long2(as_ulong2(in4[item + 6]) + as_ulong2(convert_long2(t)));
    out3[row] = t2;
    return r;
}

__kernel void memset0_16(__global ushort *memory, __global const short2 *in, __global const float *in2, __global long2 *out, __global float *out2, __global const float *in3, uint n, __global long2 *in4, __global float *out3) {
    size_t item = get_global_id(0);
    size_t row = item;
    size_t row2 = item;
    struct S x = {in[item + 42], in2[item + 58], (int4)(0)};
    long2 result = helper(x, (float)get_local_id(0), in3, n, in4, out3);
    out[row] = result;
    out2[row2] = x.b;
    memory[3u - (get_global_id(1) * get_global_size(0) + get_global_id(0)) % get_global_size(0)] = 0;
}
