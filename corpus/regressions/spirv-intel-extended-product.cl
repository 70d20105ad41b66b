// intel 2026.22: build refused: a module with OpSMulExtended on vectors fails to link, on the SPIR-V route.
//@ case 1
//@ buffer out int[4]
//@ run k(out, int4(1, 1, 1, 1), int4(0, 0, 0, 0)) global 1 local 1
//@ expect out = 0
__kernel void k(__global int4 *out, int4 a, int4 b) {
    out[0] = as_int4(as_uint4(b) * as_uint4(a)) / a != b;
}
