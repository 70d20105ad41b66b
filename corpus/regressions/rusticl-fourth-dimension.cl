// rusticl 22.3: crash: a panic on a work-item function beyond the third dimension.
//@ case 1
//@ buffer out uint[1]
//@ run k(out) global 1 local 1
//@ expect out = 0
__kernel void k(__global uint *out) {
    out[0] = get_group_id(3);
}
