// oclgrind 21.10: build refused: Undefined external function: llvm.bitreverse.TYPE.
// twin of: oclgrind-absolute-value.cl
//@ case 1
//@ buffer out uint[1]
//@ run k(out) global 1 local 1
//@ expect out = 0
__kernel void k(__global uint *out) {
    out[0] = ((get_global_id(0) & 2 & 2) >> 1) + (((get_global_id(0) + 1 + 1) & 1) << 1);
}
