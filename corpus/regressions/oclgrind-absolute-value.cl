// oclgrind 21.10: build refused: LLVM intrinsics that the optimiser makes, such as llvm.abs, are undefined.
//@ case 1
//@ buffer out long[1]
//@ run k(out) global 1 local 1
//@ expect out = 0
__kernel void k(__global long *out) {
    out[0] = (long)get_global_id(0) < 0 ? (uint)0 - get_global_id(0) : get_global_id(0);
}
