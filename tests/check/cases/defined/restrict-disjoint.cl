// defined: restrict pointers may share a buffer, if not its elements
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
//@ expect out = 1 2 3 0 0 0 0 0
void set(__global int *p, int x) { *p = x; }
void step_on(__global int *restrict a, __global const int *restrict b) { set(a, *b); *a += 1; }
__kernel void k(__global int *out, __global const int *in) {
    out[0] = in[1];
    step_on(out + 1, out);
    step_on(out + 2, out + 1);
}
