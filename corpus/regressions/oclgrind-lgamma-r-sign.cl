// oclgrind 21.10: wrong result: lgamma_r stores the wrong sign.
//@ case 1
//@ buffer out int[2]
//@ run k(out, float2(-238.25002, 39.086243)) global 1 local 1
//@ expect out = -1 1
__kernel void k(__global int2 *out, float2 a) {
    lgamma_r(a, out);
}
