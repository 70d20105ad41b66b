// defined: a switch jumps into the middle of a loop
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
//@ expect out = 0 1 2 3 4 0 0 0
__kernel void k(__global int *out, __global const int *in) {
    int n = (in[5] + 1) / 2, i = 0;
    switch (in[5] % 2) {
    case 0:
        do {
            out[i] = in[i]; i++;
        case 1:
            out[i] = in[i]; i++;
        } while (--n > 0);
    }
}
