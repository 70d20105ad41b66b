// nvidia 580.178: wrong result: the least short, negated and narrowed again, is widened as 32768.
//@ case 1
//@ buffer out int[1]
//@ run k(out, short(-32768)) global 1 local 1
//@ expect out = -32768
__kernel void k(__global int *out, short a) {
    out[0] = as_short((ushort)-a);
}
