// A struct whose address was taken may be copied though nothing filled it.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
//@ expect out = 1 0 0 0 0 0 0 0
struct Pair { int a, b; };
void fill_if(struct Pair *p, int wanted) {
    if (wanted) p->a = p->b = 1;
}
__kernel void k(__global int *out, __global const int *in) {
    struct Pair first;
    fill_if(&first, in[0]);
    struct Pair second = first;
    second.a = in[1];
    out[0] = second.a;
}
