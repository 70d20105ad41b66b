// oclgrind 21.10: wrong result: a work-item function beyond the third dimension.
//@ case 1
//@ buffer out uint[1]
//@ run k(out) global 1 local 1
//@ expect out = 1
__kernel void k(__global uint *out) {
    out[0] = get_num_groups(3);
}
