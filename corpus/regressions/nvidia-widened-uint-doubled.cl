// nvidia 580.178: wrong result: a uint that is widened to long and doubled is sign-extended.
//@ case 1
//@ buffer out long[1]
//@ run k(out, uint(2147483648)) global 1 local 1
//@ expect out = 4294967296
__kernel void k(__global long *out, uint a) {
    out[0] = convert_long(a) * 2;
}
