// undefined: constant-overflow
//@ buffer out int[4]
//@ run k(out) global 1 local 1
struct S { int a[INT_MAX * 2 + 4]; }; // here
kernel void k(global int *out) {
    out[0] = sizeof(struct S);
}
