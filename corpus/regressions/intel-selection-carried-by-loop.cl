// intel 2026.22: crash: a selection that a loop carries from one trip to the next.
//@ case 1
//@ buffer out uint[1]
//@ run k(out, int(0), int(0), int(0)) global 1 local 1
//@ expect out = 0
__kernel void k(__global uint *out, int a, int b, int c) {
    uint d = 0u;
    int e = c;
    for (int i = 0; i < (int)b; i = i + 1) {
        int a2 = a;
        d = e;
        uint a3 = a2 < 1u && i ? i : a;
        e = a3;
    }
    out[0] = d;
}
