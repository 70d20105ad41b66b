// clang-spirv 23.1: build refused: a choice of vectors by a scalar needs SPIR-V 1.4, but is emitted for 1.2.
//@ case 1
//@ buffer out uint[2]
//@ run k(out) global 1 local 1
//@ expect out = 0
__kernel void k(__global uint2 *out) {
    uint2 a = (uint2)(0u);
    if (get_global_id(0))
        a = (uint2)(1u);
    out[0] = a;
}
