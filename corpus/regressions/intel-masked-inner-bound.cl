// intel 2026.22: wrong result: an inner loop whose bound is a masked counter does not run.
//@ case 1
//@ buffer out int[1]
//@ run k(out, uint(4)) global 1 local 1
//@ expect out = 32
__kernel void k(__global int *out, uint a) {
    int b = 1;
    for (int i = 0; i < a; i++) {
        int c = 1;
        for (int j = 0; j < (i & 2); j++)
            c = 2 << c;
        b = c;
    }
    out[0] = b;
}
