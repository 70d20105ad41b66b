// oclgrind 21.10: wrong result: a saturating conversion of NaN is not 0.
//@ case 1
//@ buffer out int[1]
//@ run k(out) global 1 local 1
//@ expect out = 0
__kernel void k(__global int *out) {
    out[0] = convert_int_sat_rtp(NAN);
}
