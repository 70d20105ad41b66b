// undefined: strict-aliasing
// Two views of one struct type overlap, so that two members share their bytes.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
struct Pair { int a, b; };
__kernel void k(__global int *out, __global const int *in) {
    __global struct Pair *p = (__global struct Pair *)out, *q = (__global struct Pair *)(out + in[1]);
    p->b = 1;
    q->a = 2;
    out[4] = p->b; // here
}
