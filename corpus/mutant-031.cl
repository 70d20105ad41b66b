//@ case 1
//@ origin cldiverge 0.2.0 seed 1 case 2841 parent e6ac5cd1a6a0d637 steps sync-carry
//@ buffer memory uchar[20] = 165
//@ buffer in short[256] readonly = -30911 3694 -6 28368 8494 -1 1 67 2 20017 -7889 -32768 -1 3 -5 20472 -6 0 1 -2 6797 -20 32766 3 -28672 7 5 -32768 -32767 13567 -11893 -32768 -5568 512 127 -30259 -8193 1 -336 8 -25351 -32767 32507 21184 2048 -513 -127 7 -2 -32768 32766 -23933 -9321 -21287 0 -9 14925 32766 32766 15 2049 1 65 27323 7 -5 -1694
//@ buffer in2 short[256] readonly = 27616 -28330 -5120 1 -32767 0 -8084 9 7942 -4097 63 127 -32767 128 12729 -8 366 0 -1878 32766 7990 4 8267 -32768 512 53 128 -17034 27321 -23467 -1 -1 -1 7 -1 129 4 4097 -2533 7221 -32 23464 -32767 16 -1 7 32766 8 28935 -32767 -15 32767 -8077 -1 -239 -32767 1024 205 -1235 19068 7 18432 4 -7 -32767 -32768 4096
//@ buffer out short[64]
//@ buffer out2 short[64]
//@ buffer in3 uchar[512] readonly = 0 2 44 2 255 255 46 8 1 1 112 0 255 254 3 254 15 0 7 3 8 192 1 131 48 17 225 15 1 50 0 9 6 8 5 84 224 3 254 224 255 254 16 1 14 0 3 1 0 64 128 9 240 254 255 248 32 254 130 192 33 221 255 17 1 64 1
//@ buffer out3 uchar[384]
//@ run memset0_8(memory, in, in2, out, out2, in3, out3) global 16 local 8
__kernel void memset0_8(__global uchar *memory, __constant short4 *in, __global short3 *in2, __global short4 *out, __global short3 *out2, __global const uchar8 *in3, __global uchar8 *out3) {
    size_t item = get_global_id(0);
    size_t row = item;
    size_t row2 = item;
    short4 v = *(__constant short4 *)((__constant char *)in + (200u - (item + 5) * (size_t)8));
    short3 v2 = in2[item + 12];
    v.x = v2.y;
    v.z = v2.x;
    size_t item2 = get_global_id(0);
    size_t row3 = item2 * 3;
    uchar8 x = in3[item2 + 4];
    uchar8 x2 = in3[item2 + 7];
    uchar8 t = in3[item2 + 14] + in3[item2 + 10];
    uchar8 t2 = t & t;
    uchar8 t3 = (uchar8)((uchar)get_local_id(0)) + in3[item2 + 7];
    out3[row3] = x * (uchar8)((uchar)item);
    out3[row3 + 1] = x2;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    uchar8 t4 = (uchar8)((uchar)11, (uchar)3, (uchar)4, (uchar)9, (uchar)4, (uchar)0, (uchar)2, (uchar)1) + t3;
    uchar8 t5 = x2 | in3[item2 + 44];
    out3[row3 + 2] = t2;
    v2.x = v.w;
    out[row] = v;
    out2[row2] = v2;
    memory[get_global_id(0)] = 0;
}
