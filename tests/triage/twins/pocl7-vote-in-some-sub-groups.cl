// pocl 7.1: crash: a vote that only some sub-groups reach, with the cbs method.
// twin of: pocl7-sub-groups-in-uneven-loop.cl
// target: -d pocl7+cbs
//@ case 1
//@ options -cl-std=CL3.0
//@ run k(uint(1)) global 12 local 12
__kernel __attribute__((intel_reqd_sub_group_size(4)))
void k(uint a) {
    if ((get_sub_group_id() + a) % 2) {
        int b = sub_group_any(0);
    }
}
