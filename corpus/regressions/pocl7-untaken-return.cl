// pocl 7.1: crash: return under an id guard before a barrier.
//@ case 1
//@ buffer out uint[2]
//@ run k(out, uint(0), int(0)) global 2 local 2
//@ expect out = 1
__kernel void k(__global uint *out, uint a, int b) {
    uint c = 1u;
    if (get_local_id(0)) {
        if (b)
            return;
        c += a;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = c;
}
