// pocl 3.1: crash: barriers in a switch in a loop.
//@ case 1
//@ buffer out uint[2]
//@ run k(int(0), out) global 1 local 1
//@ expect out = 1
__kernel void k(int a, __global uint *out) {
    uint b = 1u;
    uint c = 1u;
    for (int i = 0; i < a; i++) {
        switch (i) {
        case 0:
            barrier(CLK_LOCAL_MEM_FENCE);
            c = c + 1u;
            break;
        case 1:
            b += 1u;
            barrier(CLK_LOCAL_MEM_FENCE);
        }
    }
    out[0] = b;
    out[1] = c;
}
