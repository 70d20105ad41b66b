// pocl 7.1: API error: a work-item function of a dimension that is no constant.
//@ case 1
//@ buffer out uint[1]
//@ run k(out, uint(0)) global 1 local 1
//@ expect out = 1
__kernel void k(__global uint *out, uint a) {
    out[0] = get_num_groups(a % 3u);
}
