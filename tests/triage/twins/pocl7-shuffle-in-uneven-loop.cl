// pocl 7.1: wrong result: a shuffle in a loop whose trips differ between sub-groups.
// twin of: pocl7-sub-groups-in-uneven-loop.cl
//@ case 1
//@ options -cl-std=CL3.0
//@ buffer out uint[2]
//@ run k(out) global 1x2 local 1x2
//@ expect out = 0
__kernel void k(__global uint *out) {
    uint a = 0u - (get_sub_group_id() + 2) % 3;
    for (uint i = 0; i < (get_sub_group_id() + 2) % 3; i++) {
        a -= 3;
        for (uint j = 0; j < 3; j++)
            a++;
        intel_sub_group_shuffle_xor(0, 0u);
        a++;
    }
    out[get_local_id(1)] = a;
}
