// nvidia 580.178: wrong result: a saturating conversion of NaN to long is not 0.
//@ case 1
//@ buffer out long[1]
//@ run k(out) global 1 local 1
//@ expect out = 0
__kernel void k(__global long *out) {
    out[0] = convert_long_sat_rtz(NAN);
}
