// undefined: constant-overflow
//@ buffer out int[4]
//@ run k(out) global 1 local 1
struct S { int a[4]; };
kernel void k(global int *out) {
    out[0] = __builtin_offsetof(struct S, a[INT_MAX * 2 + 3]); // here
}
