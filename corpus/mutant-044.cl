//@ case 1
//@ origin cldiverge 0.1.0 seed 1 case 32 parent memset0_16-failing.cl steps data-pointer space-table-lookup data-pack space-constant space-helper space-helper sync-nest
//@ buffer memory ushort[20] = 42330
//@ buffer rows float[96]
//@ buffer rows2 float[96]
//@ buffer in uint[64] readonly = 3656612369 2080243712 1 77160448 3 3476070400 4294967294 2362057307 1 4294967295 511279479 4294967294 4016326458 631941901 4294966665 67108863 4294967295 16777215 267149312 1 2906939893 2852126720 672139600 1 4294961246 4294963200 4294967285 129 4293033711 4269668941 4032823296 4278190081 4159048950 4294034214 1 1449843952 257 4 0 1 256 1464612179 0 2892 4294967293 4294967281 4227858431 355 1610612736 3029256460 65537 4294962349 4194305 4294967295 0 127 3146982776 4294967130 4294967278 457163246 4294967289 1 2132927212 4294967291
//@ buffer out uint[16]
//@ buffer in2 float[64] readonly = 1 6.5 1.5 0 0.5 7 7.5 3.5 7 -0.5 7 -5 8 4 8 -1 -1 -5.5 8.5 6 -1 -1.5 8.5 -4 -6 -3 2.5 3.5 -3.5 -5 -1.5 -1.5 -1.5 -6 0.5 9 -4 10 -5.5 2.5 7.5 0 1 -2 0 7.5 -1 1 5 1 -1.5 7.5 7 -0.5 -2 -4 5 3 -4 -3.5 7 6.5 10 5
//@ buffer out2 int[16]
//@ buffer out3 float[80]
//@ buffer out4 uint[80]
//@ run memset0_16(memory, rows, rows2, in, out, in2, out2, out3, uint(2), uint(4), int(4), out4) global 16 local 8
__constant uchar table[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

__global float *element2(__global float *base, size_t at) {
    return base + at;
}

__attribute__((noinline)) __global float *element(__global float *base, uint at) {
    return base + at;
}

__kernel void memset0_16(__global ushort *memory, __global float *rows, __global float *rows2, __constant const uint *in, __global uint *out, __global const float *in2, __global int *out2, __global float *out3, uint n, uint n2, int n3, __global uint *out4) {
    __local uint tile[8];
    size_t item = get_global_id(0);
    size_t row = item;
    size_t row2 = item;
    size_t row3 = (size_t)table[item] * 5;
    __global float *row4 = rows + item * 6;
    __global float *array[3] = {(__global float *)0, (__global float *)0, rows2 + item * 6};
    __global float *p = 2 != get_local_id(0) % 5u ? row4 + 2 : array[n] + 2;
    if ((in[33] & 7u) < 0)
        out[row] = in[item + 34];
    for (size_t i = 0; i < get_group_id(0); i++) {
        float t = row4[i] + in2[item + 21];
        *p++ = t;
    }
    out2[row2] = p == row4 + get_global_id(0) % 3u;
    out3[row3] = *p;
    *element2(out3, row3 + 1) = array[n][get_group_id(0)];
    size_t item2 = get_global_id(0);
    size_t row5 = item2 * 5;
    out3[row3 + 2] = *element(row4, in[item + 4] & 3u);
    uint array2[4] = {(uint)item, (uint)get_group_id(0), in[item2 + 5], (uint)row3};
    uint v = n;
    if (get_global_id(0) >= 16)
        return;
    for (int i = 0; i < (get_global_size(0) & 7u); i++) {
        barrier(CLK_GLOBAL_MEM_FENCE);
        if (((uint)i - 0xffffffffu) & 1u) {
            if (n2 != 2)
                v -= in[item2 + 25] * (uint)row2 + ((uint)row2 - (uint)row2);
        } else {
            v += (array2[2] | array2[get_global_id(2)]) * ((uint)i * n);
        }
    }
    v += array2[array2[get_local_id(0) & 3u] & 3u];
    uint i = 0;
    do {
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint i2 = i; i2 > 0; i2--) {
            barrier(CLK_GLOBAL_MEM_FENCE);
            v ^= (uint)item * 947u;
        }
        if ((i + i) & 2u) {
            v = v * 3u + n;
            continue;
        }
        size_t own = get_local_id(0);
        tile[own] = in[item2 + 12] + (uint)get_global_id(0);
        barrier(CLK_LOCAL_MEM_FENCE);
        array2[n] += tile[own];
        barrier(CLK_LOCAL_MEM_FENCE);
        if (n3 <= 3)
            continue;
    } while (++i < n);
    out4[row5] = array2[0];
    out4[row5 + 1] = array2[1];
    out4[row5 + 2] = array2[2];
    out4[row5 + 3] = array2[3];
    out4[row5 + 4] = v;
    out3[row3 + 3] = array[n][get_global_id(0) & 3u];
    out3[row3 + 4] = row4[2];
    memory[get_global_id(0)] = 0;
}
