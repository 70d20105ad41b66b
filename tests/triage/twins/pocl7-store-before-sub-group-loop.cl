// pocl 7.1: wrong result: a store is lost before an unreached loop with a sub-group function.
// twin of: pocl7-first-work-item-id.cl
//@ case 1
//@ options -cl-std=CL3.0
//@ buffer out uint[2] = 1
//@ run k(out, uint(0)) global 2 local 2
//@ expect out = 0
__kernel void k(__global uint *out, uint a) {
    out[get_global_id(0)] = sub_group_shuffle(0, 0u);
    if (a)
        for (uint i = 0; i < get_sub_group_id(); i++)
            sub_group_ballot(1);
}
