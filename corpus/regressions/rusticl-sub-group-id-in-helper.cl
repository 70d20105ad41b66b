// rusticl 26.2: crash: get_sub_group_id in a helper function that has a loop.
//@ case 1
//@ options -cl-std=CL3.0
//@ buffer out int[1]
//@ buffer out2 uint[1]
//@ run k(out, out2) global 1 local 1
//@ expect out = 0
//@ expect out2 = 0
int f(__global uint *p) {
    for (uint i = 0; i < 0u; i++) {}
    p[0] = get_sub_group_id();
    return 0;
}

__kernel void k(__global int *out, __global uint *out2) {
    out[0] = f(out2);
}
