// unsupported: unsupported
//@ buffer out int[4]
//@ run k(out) global 1 local 1
struct S { global int *restrict a, *restrict b; };
kernel void k(global int *out) {
    struct S s = {out, out}; // here
    *s.a = 1;
    out[1] = *s.b;
}
