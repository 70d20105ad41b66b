// oclgrind 21.10: build refused: Undefined external function: llvm.smul.with.overflow.TYPE.
// twin of: oclgrind-absolute-value.cl
//@ case 1
//@ buffer in int[64]
//@ buffer out int[1]
//@ run k(in, out) global 1 local 1
//@ expect in = 0
//@ expect out = 0
__kernel void k(__global int *in, __global int *out) {
    out[0] = (int)((uint)in[get_global_id(0) + 48] * ((in[get_global_id(0) + 3] & -3) | 1)) / ((in[get_global_id(0) + 3] & -3) | 1) != in[get_global_id(0) + 48];
}
