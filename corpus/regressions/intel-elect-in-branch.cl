// intel 2026.22: wrong result: sub_group_elect in a branch, under CL_CONFIG_CPU_VECTORIZER_MODE=1.
// target: -d intel+width1
//@ case 1
//@ options -cl-std=CL3.0
//@ buffer out uint[2]
//@ run k(out) global 2 local 2
//@ expect out = 0
__kernel void k(__global uint *out) {
    uint a = 0u;
    if (get_sub_group_local_id())
        a = (sub_group_elect() != 0) < 1;
    out[get_global_id(0)] = a;
}
