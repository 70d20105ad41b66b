// intel 2026.22: wrong result: an exclusive scan that is stored in a loop is inclusive.
//@ case 1
//@ options -cl-std=CL3.0
//@ buffer out uint[1]
//@ run k(out, uint(0)) global 1 local 1
//@ expect out = 0
__kernel void k(__global uint *out, uint a) {
    uint b = sub_group_scan_exclusive_add(1u);
    do {
        out[0] = b;
    } while (a);
}
