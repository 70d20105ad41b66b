// intel 2026.22: wrong result: the last lane of an int3 that a helper takes.
// twin of: intel-helper-returns-int3.cl
//@ case 1
//@ options -cl-std=CL3.0
//@ buffer out int[2]
//@ buffer out2 uint[2]
//@ run k(out, out2) global 2 local 2
//@ expect out = 1
//@ expect out2 = 1
__attribute__((noinline)) void f(__global int *p, int a, int3 b, __global uint *q) {
    q[get_global_id(0)] = get_num_sub_groups() || get_num_sub_groups();
    int c = 0;
    if (b.z <= 1)
        c++;
    p[a] = c;
}

__kernel void k(__global int *out, __global uint *out2) {
    f(out, get_global_id(0), (int3)(get_global_id(0)), out2);
}
