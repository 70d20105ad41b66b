//@ case 1
//@ origin cldiverge 0.1.0 seed 1 case 1126 parent memset0_32-working.cl steps flow-nest space-stage-buffer space-helper data-record
//@ buffer memory uint[20] = 2774143540
//@ buffer total uint[16]
//@ buffer in uint[64] readonly = 127 10593712 3958320441 4286793720 255 7 120638 3355443200 8388608 4294967295 4294967295 613685282 1 4294967295 1 524289 1799410077 4294967294 1024 2888267231 4585 0 32767 4054268968 1 7 240060881 4294967295 2727332 32769 0 4250740825 0 32769 0 1577058304 2783444992 3235667968 32768 1476395008 4294967294 0 349902260 4081048173 5140 1 0 4294967295 1 1 4290772993 4294967295 4128168265 4294967294 4294967295 108432 0 1 3011724002 1 4294959870 4294967295 4294967294 4294967043
//@ buffer out uint[16]
//@ buffer in2 uint[256] readonly = 46850060 3849 890861536 4294967292 32769 4294967294 2853381806 0 65536 349520343 4294967289 4294934447 4294947199 3850458309 4183059795 4294967289 4294967169 33181 16383 4294964223 2097152 3562608560 0 4261412863 3939766476 4294967294 3707597091 4294967167 3835381828 0 4189155602 4194305 65537 77 2738375000 4294967295 0 1447209793 4294967294 4294901761 1 1 427 4294934529 9159 4294484445 3116164931 0 0 4294967295 2204106752 412 4294967294 44997518 4294967290 0 4294967290 4294967295 2738721000 4294928068 4294967294 104905515 2537565590 4294967264 4294967294 1180053504 64883465
//@ buffer in3 uint[64] readonly = 4294967279 2740899482 32767 3254779904 53 0 4294615248 4294760886 1 1 32769 4294967294 170973139 4 1 4294967294 512534 4294967294 1744830464 195140 4294967295 413003 4294967279 4294967277 2097152 7731229 128 73791 3256516672 4294967289 6 4175803364 128 4194303 3436412066 1 1 3 4294967295 3252222054 1461977088 4281475895 0 4294967295 2497082704 32767 4294967287 0 3691163255 4294967294 3177645287 2 3595550648 1 32769 1820626059 0 3615874656 4294967294 4294967292 4294967040 4294967294 1 65535
//@ buffer out2 char[16]
//@ buffer out3 long[16]
//@ buffer out4 uint[128]
//@ run memset0_32(memory, total, in, int(2), out, local(256), in2, uint(1), in3, out2, out3, out4) global 16 local 8
struct S { char a; uint3 b[2][1]; };

__local uint *element(__local uint *base, size_t at, __global const uint3 *in2, uint n, __global const uint *in3, __global char *out2, __global long *out3, __global uint3 *out4) {
    size_t item = get_global_id(0);
    size_t row = item;
    size_t row2 = item;
    size_t row3 = item * 2;
    struct S s = {(char)116};
    s.a = (char)((int)((uint)at & 255u) + (int)get_global_id(0));
    s.b[0][0] = s.b[0][0] + (in2[item + 12] - (uint3)((uint)at));
    struct S copy = s;
    copy.b[0][(uint)at & 0u] = in2[item + 47] + (uint3)((uint)at);
    if (n <= 2)
        copy.a = (char)((int)get_group_id(0) - (int)get_local_id(0));
    if (((uint)at * (uint)at) & 1u)
        copy.b[get_local_id(0) & 1u][0] = (uint3)((uint)at) + (uint3)((uint)get_global_id(0));
    if ((uint)at == in3[item + 28])
        s = copy;
    out2[row] = (char)((char)(out2[row] * (char)31) + s.a);
    out3[row2] = (long)((ulong)(long)((ulong)out3[row2] * (ulong)31L) + (ulong)(long)s.a);
    out4[row3] = out4[row3] * (uint3)(31u) + s.b[0][0];
    out4[row3 + 1] ^= s.b[1][0];
    return base + at;
}

__kernel void memset0_32(__global uint *memory, __global uint *total, __global const uint *in, int n, __global uint *out, __local uint *staged, __global const uint3 *in2, uint n2, __global const uint *in3, __global char *out2, __global long *out3, __global uint3 *out4) {
    for (uint i = get_local_id(0); i < 64; i += get_local_size(0))
        staged[i] = in[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    uint acc = 0u;
    size_t item = get_global_id(0);
    size_t row = item;
    uint v = 0u;
    v = v * 3u + ((ulong)acc <= (ulong)acc ? acc : staged[item + 6]);
    if (get_local_size(0) % 5u) {
        if (get_local_id(0) % 5u)
            acc += mad24(mad_hi((uint)get_local_id(0), *element(staged, item + 18, in2, n2, in3, out2, out3, out4), staged[item + 3]) >> 8u, v >> 8u, v);
        if ((staged[3] / (staged[2] | 1u)) & 4u)
            acc = acc * 3u + (n <= 2 ? staged[item + 42] : v);
        v = select(acc, acc, (int)acc);
    } else if (get_global_size(0) % 5u) {
        switch (2) {
        case 1:
            {
                v = v * 3u + acc;
            }
            break;
        case 2:
            {
                acc += v;
            }
            break;
        }
    }
    v += acc % 0xfffffffeu;
    out[row] = v;
    memory[get_global_id(0)] = 0;
    total[get_global_id(0)] = acc;
}
