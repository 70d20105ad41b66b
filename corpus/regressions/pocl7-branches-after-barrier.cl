// pocl 7.1: hang: branches on ids after a conditional barrier.
//@ case 1
//@ buffer out uint[2]
//@ run k(uint(1), out) global 2 local 2
//@ expect out = 1 2
__kernel void k(uint a, __global uint *out) {
    uint b = 1u;
    if (a) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (get_local_id(0))
            if (get_global_id(0))
                b += get_global_id(0);
    }
    out[get_global_id(0)] = b;
}
