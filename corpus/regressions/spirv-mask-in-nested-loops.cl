// clang-spirv 23.1: wrong result: a mask is lost from an inner loop's bound.
//@ case 1
//@ buffer out int[1]
//@ run k(out, int(5)) global 1 local 1
//@ expect out = 3
__kernel void k(__global int *out, int a) {
    int b = 1;
    for (int i = 0; i < a; i++) {
        int c = 0;
        for (; c < ((i + b) & 3); c = c + 1) {}
        b = c;
    }
    out[0] = b;
}
