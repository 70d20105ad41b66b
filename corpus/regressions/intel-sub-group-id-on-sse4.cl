// intel 2026.22: crash: an index from get_sub_group_id, under CL_CONFIG_CPU_TARGET_ARCH=corei7.
// target: -d intel+sse4
//@ case 1
//@ options -cl-std=CL3.0
//@ buffer in uint[2]
//@ buffer out uint[4]
//@ run k(in, out) global 4 local 4
//@ expect in = 0
//@ expect out = 0
__kernel void k(__global uint *in, __global uint *out) {
    out[get_global_id(0)] = in[(1u + get_sub_group_id()) & 1];
}
