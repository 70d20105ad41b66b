// intel 2026.22: wrong result: mad_sat on 32-bit integers, on the SPIR-V route for AVX2.
// twin of: intel-mad-sat-int.cl
// target: -d intel+module=intel+avx2 --route spirv
//@ case 1
//@ buffer in uint[8] = 0 0 0 0 1 0 4294967293
//@ buffer out uint[8]
//@ run k(in, out) global 8 local 8
//@ expect in = 0 0 0 0 1 0 4294967293
//@ expect out = 0 1 2 3 5 5 4294967295 7
__kernel void k(__global uint *in, __global uint *out) {
    out[get_global_id(0)] = mad_sat(1u, (uint)get_global_id(0), in[get_global_id(0)]);
}
