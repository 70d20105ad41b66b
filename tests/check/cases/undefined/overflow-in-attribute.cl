// undefined: constant-overflow
//@ buffer out int[4]
//@ run k(out) global 1 local 1
struct __attribute__((aligned(INT_MAX * 2 + 6))) S { int a; }; // here
kernel void k(global int *out) {
    out[0] = sizeof(struct S);
}
