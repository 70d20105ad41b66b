// intel 2026.22: wrong result: a saturating conversion of NaN to a uint vector is not 0.
//@ case 1
//@ buffer in float[16] = 0 0 0 0 0 0 0 0 0 0 0 0 -154.50002 nan -0.09819178 -198.50002
//@ buffer out uint[16]
//@ run k(in, out) global 1 local 1
//@ expect in = 0 0 0 0 0 0 0 0 0 0 0 0 -154.50002 nan -0.09819178 -198.50002
//@ expect out = 0
__kernel void k(__global float16 *in, __global uint16 *out) {
    out[0] = convert_uint16_sat(in[0]);
}
