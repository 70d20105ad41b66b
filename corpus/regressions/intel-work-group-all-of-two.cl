// intel 2026.22: wrong result: work_group_all(2) is false.
//@ case 1
//@ options -cl-std=CL3.0
//@ buffer out int[1]
//@ run k(out) global 1 local 1
//@ expect out = 0
__kernel void k(__global int *out) {
    out[0] = work_group_all(2) == 0;
}
