// rusticl 26.2: crash: a barrier in a helper function that is not inlined.
//@ case 1
//@ buffer out uint[1]
//@ run k(out) global 1x1 local 1x1
//@ expect out = 1
struct S { uint m; int m2; };

void f(void) {
    barrier(CLK_LOCAL_MEM_FENCE);
}

__attribute__((noinline)) static int g(struct S a) {
    int b = 1 + get_global_id(0) + get_global_id(0);
    int c = 1;
    int d = a.m2;
    f();
    return c;
}

__kernel void k(__global uint *out) {
    struct S a = {1u};
    int b = g(a);
    out[0] = 1u;
}
