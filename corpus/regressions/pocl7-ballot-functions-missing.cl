// pocl 7.1: build refused: the device lists cl_khr_subgroup_ballot, and lacks functions of it.
//@ case 1
//@ options -cl-std=CL3.0
//@ run k() global 1 local 1
__kernel void k(void) {
    sub_group_broadcast_first(1);
}
