//@ case 1
//@ origin cldiverge 0.2.0 seed 1 case 985 parent matrixRotate-working.cl steps host-small-launch width-element width-split-load width-element width-element sync-carry
//@ buffer output ushort[36] = 65535
//@ buffer input short[144] = 0 0 0 0 1 1 1 1 2 2 2 2 3 3 3 3 4 4 4 4 5 5 5 5 6 6 6 6 7 7 7 7 8 8 8 8 9 9 9 9 10 10 10 10 11 11 11 11 12 12 12 12 13 13 13 13 14 14 14 14 15 15 15 15 16 16 16 16 17 17 17 17 18 18 18 18 19 19 19 19 20 20 20 20 21 21 21 21 22 22 22 22 23 23 23 23 24 24 24 24 25 25 25 25 26 26 26 26 27 27 27 27 28 28 28 28 29 29 29 29 30 30 30 30 31 31 31 31 32 32 32 32 33 33 33 33 34 34 34 34 35 35 35 35
//@ buffer in long[128] readonly = 6161894847690716289 -9223372036854775807 6 -959845042262105315 -1 -178593096155 4 -1 9223372036854775806 -9223372036854775807 -4773412830279266561 -8070450532247928832 4 2692203190428584447 -1 32768 -8352949286740697971 4194304 32768 -2 1099511627777 -16385 2 4523675841002431377 6770426246663813826 -309 -9223372036854775808 -4194305 -70368744177663 -1998 9 -144115188075855871 65535 9223372036854775807 -9223372036854775807 4294967295 0 65535 -2630412612956848128 9223372036854775807 -3468141552709140480 9223372036854775807 2147483648 -9223372036854775807 -1152921504606846975 -11468703 1726899827017746747 -4256605810452951565 -9223372036854775807 -72057594037927935 2 4499427768901712256 -15946581352689 101263984817443 -5 -57986517593599304 -3 -1 -6171392263664746592 -8 -499100685483 -9223372036854775807 -140737488355329 -137438953471 5196761444334436352 117917896714507 -526873197126320128
//@ buffer out long[48]
//@ run matrixRotate(output, input, local(36), uint(6), uint(6), uint(3), in, out) global 6x2 local 3x1
__kernel void matrixRotate(__global ushort *output, __global short4 *input, __local float *block, uint width, uint height, uint blockSize, __global long2 *in, __global long2 *out) {
    uint column = get_global_id(0);
    uint row = get_global_id(1);
    uint in_block = get_local_id(1) * blockSize + get_local_id(0);
    block[in_block] = (float)input[row * width + column].z;
    barrier(CLK_LOCAL_MEM_FENCE);
    uint target_column = height - 1 - row;
    uint target_row = get_global_id(0);
    __local uchar *pieces = (__local uchar *)(block + in_block);
    size_t item = get_global_id(1) * get_global_size(0) + get_global_id(0);
    size_t row2 = item * 2;
    long2 x = in[item + 25];
    long2 x2 = in[item + 39];
    long2 t = as_long2(as_ulong2((long2)((long)get_local_size(0))) * as_ulong2(x));
    long2 t2 = x2;
    barrier(CLK_GLOBAL_MEM_FENCE);
    long2 t3 = in[item + 4];
    long2 t4 = t3 & in[item + 23];
    long2 t5 = t ^ t;
    out[row2] = x;
    out[row2 + 1] = as_long2(as_ulong2(t3) * as_ulong2(t));
    output[target_row * height + target_column] = (ushort)((int2)(convert_int_sat(as_float((uint)pieces[0] | ((uint)pieces[1] << 8) | ((uint)pieces[2] << 16) | ((uint)pieces[3] << 24))))).y;
}
