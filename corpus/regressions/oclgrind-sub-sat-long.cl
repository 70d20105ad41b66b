// oclgrind 21.10: wrong result: sub_sat(0, LONG_MIN).
//@ case 1
//@ buffer out int[1]
//@ run k(out) global 1 local 1
//@ expect out = -1
__kernel void k(__global int *out) {
    out[0] = sub_sat(0L, -0x7fffffffffffffffL - 1);
}
