// pocl 7.1: wrong result: a loop bounded by an outer counter, which an id bounds.
//@ case 1
//@ buffer out uint[3] = 1
//@ run k(out) global 2 local 2
//@ expect out = 1 1 0
__kernel void k(__global uint *out) {
    for (int i = 0; i < (get_global_id(0) & 3u) + 1; i++)
        for (int j = 0; j < i; j++)
            (out + mul24(1, 1))[get_global_id(0)] = 0;
}
