// defined: mad_hi adds its small operands as ints, so the sum wraps: 63 + 127 and -64 - 128
//@ buffer v char[6] = 127 127 127 -128 127 -128
//@ run k(v) global 1 local 1
//@ expect v = -66 64 127 -128 127 -128
__kernel void k(__global char2 *v) {
    v[0] = mad_hi(v[0], v[1], v[2]);
}
