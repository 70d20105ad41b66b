// nvidia 580.178: wrong result: abs of the least short, read as a short, is widened as 32768.
//@ case 1
//@ buffer out uint[1]
//@ run k(out, short(-32768)) global 1 local 1
//@ expect out = 4294934528
__kernel void k(__global uint *out, short a) {
    out[0] = as_short(abs(a));
}
