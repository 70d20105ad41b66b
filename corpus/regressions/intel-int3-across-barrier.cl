// intel 2026.22: wrong result: a barrier, with a helper function and a 3-lane vector.
//@ case 1
//@ buffer out int[32]
//@ run k(int3(0, 0, 0), out) global 8 local 8
//@ expect out = 0 0 0 _
__attribute__((noinline)) void f(__global int3 *p, int a, int3 b) {
    barrier(CLK_LOCAL_MEM_FENCE);
    p[a] = b;
}

__kernel void k(int3 a, __global int3 *out) {
    f(out, get_global_id(0), a);
}
