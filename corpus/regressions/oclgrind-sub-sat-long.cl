// oclgrind 21.10: wrong result: sub_sat(0, LONG_MIN).
//@ case 1
//@ buffer out long[1]
//@ run k(out) global 1 local 1
//@ expect out = 9223372036854775807
__kernel void k(__global long *out) {
    out[0] = sub_sat(0L, -0x7fffffffffffffffL - 1);
}
