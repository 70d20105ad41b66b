// intel 2026.22: wrong result: a 3-lane vector that a helper returns has stray lanes.
//@ case 1
//@ buffer out int[64]
//@ buffer out2 int[16]
//@ run k(out, out2) global 16 local 16
//@ expect out = 0 0 0 _
//@ expect out2 = 2
__attribute__((noinline)) static int3 f(__global int *p) {
    p[get_global_id(0)] = 2;
    return convert_int3((uint3)(0u));
}

__kernel void k(__global int3 *out, __global int *out2) {
    out[get_global_id(0)] = f(out2);
}
