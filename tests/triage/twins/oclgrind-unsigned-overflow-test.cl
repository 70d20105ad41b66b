// oclgrind 21.10: build refused: Undefined external function: llvm.umul.with.overflow.TYPE.
// twin of: oclgrind-absolute-value.cl
//@ case 1
//@ buffer out uint[1]
//@ run k(out, uint(1), uint(0)) global 1 local 1
//@ expect out = 0
__kernel void k(__global uint *out, uint a, uint b) {
    out[0] = b * a / a != b;
}
