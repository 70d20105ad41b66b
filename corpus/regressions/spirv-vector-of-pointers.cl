// clang-spirv 23.1: build refused: a choice of pointers in a loop becomes a vector of pointers.
//@ case 1
//@ options -cl-std=CL3.0
//@ buffer out uint[1]
//@ run k(out, int(0)) global 1 local 1
//@ expect out = 1
__kernel void k(__global uint *out, int a) {
    uint b[1];
    uint *p = b;
    uint c[1];
    uint *q = c;
    for (int i = 0;; i++) {
        if (a < i)
            break;
        q = i & 1u ? p + i : out;
    }
    q[0] = 1u;
}
