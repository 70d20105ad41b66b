// rusticl 26.2: wrong result: get_sub_group_size gives the greatest size in a short sub-group.
//@ case 1
//@ options -cl-std=CL3.0
//@ buffer out uint[1]
//@ run k(out) global 1 local 1
//@ expect out = 1
__kernel void k(__global uint *out) {
    out[0] = get_sub_group_size();
}
