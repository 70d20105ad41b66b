// intel 2026.22: crash: a continue and a return around a barrier in a loop.
//@ case 1
//@ options -cl-std=CL3.0
//@ buffer out uint[1]
//@ run k(int(0), out) global 1 local 1
//@ expect out = 0
__kernel void k(int a, __global uint *out) {
    uint b = 0u;
    for (int i = 0; i < a; i++) {
        if (get_group_id(0)) {
            b += 1u;
            continue;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        b = get_global_id(0);
        if (get_num_groups(0))
            return;
    }
    out[0] = b;
    uint c = sub_group_reduce_min(1u);
}
