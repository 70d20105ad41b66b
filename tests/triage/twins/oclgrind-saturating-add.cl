// oclgrind 21.10: build refused: Undefined external function: llvm.uadd.sat.TYPE.
// twin of: oclgrind-absolute-value.cl
//@ case 1
//@ buffer in uint[32]
//@ buffer out ulong[1]
//@ run k(in, out) global 1 local 1
//@ expect in = 0
//@ expect out = 0
__kernel void k(__global uint *in, __global ulong *out) {
    out[0] = get_global_id(0) + in[get_global_id(0) + 29] < get_global_id(0) ? -1 : get_global_id(0) + in[get_global_id(0) + 29];
}
