// pocl 7.1: wrong result: a value that leaves a uniform loop with an atomic.
// twin of: pocl7-first-work-item-id.cl
//@ case 1
//@ buffer out int[2]
//@ buffer out2 uint[1]
//@ run k(out, out2, int(1), float(0), int(1), int(1)) global 2 local 2
//@ expect out = 1
//@ expect out2 = 0
__kernel void k(__global int *out, __global uint *out2, int a, float b, int c, int d) {
    uint e = 0u;
    for (int i = 0; i < a; i++) {
        atomic_xor(out2, 0u);
        e = d;
    }
    int a2 = 0;
    if (e)
        if (b + c)
            a2++;
    out[get_global_id(0)] = a2;
}
