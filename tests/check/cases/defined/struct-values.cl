// defined: structs are passed, returned and chosen by value
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
//@ expect out = 2 1 1 2 3 0 0 0
typedef struct { int a, b[1]; } S;
S swapped(S s) { int t = s.a; s.a = s.b[0]; s.b[0] = t; return s; }
__kernel void k(__global int *out, __global const int *in) {
    S s = {in[1], {in[2]}}, t, u;
    t = u = swapped(s);
    out[0] = t.a; out[1] = u.b[0];
    out[2] = (in[1] ? s : t).a;
    out[3] = swapped(swapped(s)).b[0];
    out[4] = swapped(s).a + swapped(t).a;
}
