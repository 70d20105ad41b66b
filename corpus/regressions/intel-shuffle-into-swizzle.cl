// intel 2026.22: wrong result: a shuffle of ulongs that is stored to a swizzle has a wrong lane.
//@ case 1
//@ buffer in ulong[4] = 0 0 18446744073709551608
//@ buffer out ulong[8]
//@ run k(in, out, ulong8(10928, 12806324400058896992, 18446744073709551614, 5, 0, 24037042116, 31151798561, 65536), ulong4(18439347260247090071, 18446744073709551608, 0, 18446744073709551600)) global 1 local 1
//@ expect in = 0 0 18446744073709551608
//@ expect out = 10928 12806324400058896992 18446744073709551614 18439347260247090071 0 18439347260247090071 18439347260247090071 18439347260247090071
__kernel void k(__global ulong4 *in, __global ulong8 *out, ulong8 a, ulong4 b) {
    ulong8 c = a;
    c.s5637 = shuffle(b, in[0]);
    out[0] = c;
}
