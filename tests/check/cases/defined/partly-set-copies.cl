// defined: vectors and structs may be copied while parts have no value
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
//@ expect out = 1 2 3 0 0 0 0 0
struct S { int a, b; };
int4 half_of(int x) { int4 v; v.x = x; return v; }
int first(struct S s) { return s.a; }
__kernel void k(__global int *out, __global const int *in) {
    int4 v = half_of(in[1]), w = v;
    out[0] = w.x;
    struct S s, t;
    s.a = in[2];
    t = s;
    out[1] = first(t);
    int unused;
    (void)unused;
    out[2] = as_int4(vload3(1, in)).x;
}
