// defined: each access has the qualifier
//@ buffer out int[4]
//@ run k(out) global 1 local 1
//@ expect out = 19 0 0 0
struct S { int a; volatile int b; };
kernel void k(global int *out) {
    volatile int v[2] = {1, 2};
    volatile int *p = v;
    struct S s = {3, 4}, *q = &s, copy = *q;
    local volatile int shared;
    shared = 5;
    atomic_inc(&shared);
    out[0] = p[1] + q->a + q->b + copy.b + shared;
}
