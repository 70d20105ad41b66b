// nvidia 580.178: wrong result: the second lane of a vector's quotient plus another vector is wrong.
//@ case 1
//@ buffer out int[2]
//@ run k(out, int(0), int2(1, 1)) global 1 local 1
//@ expect out = 1
__kernel void k(__global int2 *out, int a, int2 b) {
    out[0] = (int2)((b + (int2)(a) / (int2)(2)).y);
}
