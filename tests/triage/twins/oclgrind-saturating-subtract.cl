// oclgrind 21.10: build refused: Undefined external function: llvm.usub.sat.TYPE.
// twin of: oclgrind-absolute-value.cl
//@ case 1
//@ buffer out uint[1]
//@ run k(out, uint(0)) global 1 local 1
//@ expect out = 0
__kernel void k(__global uint *out, uint a) {
    out[0] = 1u < a ? a - 1u : 0;
}
