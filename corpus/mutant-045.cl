//@ case 1
//@ origin cldiverge 0.2.0 seed 1 case 2857 parent memset0_32-working.cl steps host-small-launch space-helper type-qualify data-pointer loop-peel
//@ buffer memory uint[20] = 2774143540
//@ buffer rows long[12]
//@ buffer rows2 long[12]
//@ buffer in uint[64] readonly = 2535602 4294967295 32767 4294950913 4294604337 2595614 2147483648 65537 4293918721 1 1 1153 257 4294967295 4294662545 4284247680 32767 1 3142500352 3489897685 4 0 0 255 29651036 4294967295 270997964 4294967295 1610612736 4294966775 2288967799 3 32768 1 262145 256 4294967293 4278190080 4294963201 3129113457 1881276416 1073741825 33 4294967295 4294967294 3492345397 4280423704 2 3221225472 4294967294 65536 32769 65536 3631741376 3896824932 4294967294 136290304 4292870145 3802136576 0 4294967294 4278190080 3221225471 2662067878
//@ buffer out int[2]
//@ buffer out2 long[10]
//@ run memset0_32(memory, rows, rows2, in, uint(1), out, out2) global 2 local 1
__global uint *element(__global uint *base, const size_t at) {
    return base + at;
}

__kernel void memset0_32(__global uint *memory, __global long *rows, __global long *rows2, __global const uint *in, uint n, __global int *out, __global long *out2) {
    size_t item = get_global_id(0);
    size_t row = item;
    size_t row2 = item * 5;
    __global long *row3 = rows + item * 6;
    __global long *row4 = rows2 + item * 6;
    __global long *p = get_local_size(0) <= 1 ? row3 + in[item + 8] % 3u : row4 + get_local_size(0);
    {
        size_t i = get_global_id(0);
        if (i > 0) {
            {
                long t = (long)((ulong)row3[n] + (ulong)(long)i);
                *p++ = t;
            }
            i--;
            for (; i > 0; i--) {
                long t = (long)((ulong)row3[n] + (ulong)(long)i);
                *p++ = t;
            }
        }
    }
    out[row] = p == row3 + get_global_id(0);
    out2[row2] = *p;
    out2[row2 + 1] = row4[get_num_groups(0)];
    out2[row2 + 2] = row3[2];
    out2[row2 + 3] = row4[2];
    out2[row2 + 4] = row3[in[item + 57] & 3u];
    *element(memory, get_global_id(0)) = 0;
}
