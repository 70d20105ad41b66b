// pocl 7.1: crash: a loop with a continue in a switch.
// twin of: pocl7-barrier-in-switch.cl
//@ case 1
//@ buffer out uint[1]
//@ run k(uint(0), out, int(0)) global 1 local 1
//@ expect out = 1
__kernel void k(uint a, __global uint *out, int b) {
    uint c = 1u;
    switch (a) {
        break;
    case 3:
        for (int i = 0; i < a; i++) {
            if (b)
                continue;
            c = i;
        }
    case 4:
        c += 1;
    }
    out[0] = c;
}
