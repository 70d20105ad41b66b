// A row of buffers for each input, and values that feed each other. Only row 41 makes `low` the least short.
//@ case 1
//@ buffer a uint[64] = iota
//@ buffer b int[64] = 77
//@ buffer first uint[64]
//@ buffer second long[64]
//@ run rows(a, b, first, second) global 8 local 4
__kernel void rows(__global uint *a, __global int *b, __global uint *first, __global long *second) {
    for (size_t row = get_global_id(0); row < 64; row += 8) {
        uint x = a[row];
        int y = b[row];
        int offset = y * 3 + 1;
        uint mixed = (x ^ 41u) * 257u;
        uint top = mixed + 0x8000u;
        short low = (short)top;
        short half_of_it = hadd(low, (short)2);
        long wide = (long)half_of_it * offset;
        for (int i = 0; i < (y & 3); i++) wide += i;
        long result = wide / 7 + clz(x);
        first[row] = top >> 3;
        second[row] = result;
    }
}
