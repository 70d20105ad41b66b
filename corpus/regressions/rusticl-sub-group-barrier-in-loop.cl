// rusticl 26.2: wrong result: a store is lost after sub-group barriers that only some sub-groups reach.
//@ case 1
//@ options -cl-std=CL3.0
//@ buffer out uint[16] = 0 0 0 0 0 0 0 0 1 1 1 1
//@ run k(out) global 16 local 16
//@ expect out = 0
__kernel void k(__global uint *out) {
    for (uint i = 0; i < get_sub_group_id(); i++) {
        sub_group_barrier(CLK_LOCAL_MEM_FENCE);
        sub_group_barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[get_global_id(0)] = 0;
}
