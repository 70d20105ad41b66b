// pocl 7.1: crash: a scan in a loop gives an index.
// twin of: pocl7-reduction-unrolled.cl
// target: -d pocl7+unroll
//@ case 1
//@ options -cl-std=CL3.0
//@ run k() global 64 local 64
__kernel void k(void) {
    uint a[16];
    a[0] = 0;
    for (int i = 0; i < 2; i++)
        a[get_global_id(0) - work_group_scan_exclusive_add(1u)]++;
}
