// nvidia 580.178: wrong result: hadd of a negative char from a saturating conversion is too large.
//@ case 1
//@ buffer out int[1]
//@ buffer out2 int[1]
//@ run k(out, out2, int(0)) global 1 local 1
//@ expect out = 90
//@ expect out2 = -17
__kernel void k(__global int *out, __global int *out2, int a) {
    char b = convert_char_sat(-67.5f);
    if (a)
        b = hadd(b, (char)1);
    else
        b = b >> 2;
    out[0] = 124.0f + hadd(convert_char_sat(-67.5f), (char)0);
    out2[0] = b;
}
