// pocl 7.1: crash: a barrier in a switch.
// twin of: pocl7-barrier-in-switch.cl
// target: -d pocl7+unroll
//@ case 1
//@ buffer out uint[2]
//@ buffer out2 uint[2]
//@ run k(out, int(0), out2) global 2 local 2
//@ expect out = 0
//@ expect out2 = 0
__kernel void k(__global uint *out, int a, __global uint *out2) {
    switch (a) {
    case 0:
        barrier(CLK_LOCAL_MEM_FENCE);
        out[get_global_id(0)] = 0u;
    case 19:
        out2[get_global_id(0)] = 0u;
    }
}
