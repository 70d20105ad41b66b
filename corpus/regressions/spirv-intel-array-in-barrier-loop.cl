// intel 2026.22: wrong result: a private array is not initialised again in a loop with a barrier, on the SPIR-V route.
//@ case 1
//@ buffer out uint[2]
//@ run k(out) global 2 local 2
//@ expect out = 2
__kernel void k(__global uint *out) {
    for (uint i = 0; i < 19u; i++) {
        uint a[3] = {1u};
        a[get_group_id(0)] += 1u;
        out[get_global_id(0)] = a[i % 3u];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
