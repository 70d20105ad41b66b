// nvidia 580.178: wrong result: two saturating conversions in a row let a negative float through.
//@ case 1
//@ buffer out int[1]
//@ run k(out, float(-1.0582483e+16)) global 1 local 1
//@ expect out = 0
__kernel void k(__global int *out, float a) {
    out[0] = convert_short_sat(convert_uint_sat(a));
}
