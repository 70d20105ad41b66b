// pocl 7.1: wrong result: a return in an uneven loop, before a sub-group scan.
// twin of: pocl7-untaken-return.cl
//@ case 1
//@ options -cl-std=CL3.0
//@ buffer out uint[2]
//@ run k(out, uint(0)) global 2 local 2
//@ expect out = 1 2
__kernel void k(__global uint *out, uint a) {
    uint b = 1u;
    for (int i = 0;; i++) {
        if (i >= get_global_id(0) % 5u)
            break;
        b += 1u;
        if (a)
            return;
    }
    sub_group_scan_inclusive_max(1);
    out[get_global_id(0)] = b;
}
