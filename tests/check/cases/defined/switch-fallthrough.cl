// defined: cases fall through, and default may stand first
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
//@ expect out = 7 3 2 7 0 0 0 0
__kernel void k(__global int *out, __global const int *in) {
    for (int i = 0; i < 4; i++) {
        switch (in[i]) {
        default: out[i] = 7; continue;
        case 1: out[i] += 1;
        case 2: out[i] += 2; break;
        }
    }
}
