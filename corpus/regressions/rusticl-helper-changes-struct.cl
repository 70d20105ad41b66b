// rusticl 22.3: wrong result: a helper changes its caller's struct, passed by value.
//@ case 1
//@ buffer out int[1]
//@ run k(out) global 1 local 1
//@ expect out = 1
struct S { int m[4]; };

void f(struct S a, __global int *p) {
    a.m[2] = a.m[2] + 1;
    p[0] = a.m[2];
}

__kernel void k(__global int *out) {
    struct S a = {{0}};
    f(a, out);
    f(a, out);
}
