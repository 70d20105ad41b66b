// oclgrind 21.10: build refused: Undefined external function: llvm.fshl.TYPE.
// twin of: oclgrind-absolute-value.cl
//@ case 1
//@ buffer out uchar[1]
//@ run k(out, uchar(0)) global 1 local 1
//@ expect out = 0
__kernel void k(__global uchar *out, uchar a) {
    out[0] = (get_global_id(0) << 6) + (a >> 2);
}
