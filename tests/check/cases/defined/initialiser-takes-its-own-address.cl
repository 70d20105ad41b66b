// defined: an address is no access
//@ buffer out int[4]
//@ run k(out) global 1 local 1
//@ expect out = 3 0 0 0
struct S { int a, *p; };
kernel void k(global int *out) {
    struct S s = {3, &s.a};
    out[0] = *s.p;
}
