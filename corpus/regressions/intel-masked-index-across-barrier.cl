// intel 2026.22: wrong result: a load at a masked id, kept across a barrier.
//@ case 1
//@ buffer in int[3] = 1
//@ buffer out int[192]
//@ run k(in, out) global 16 local 16
//@ expect in = 1
//@ expect out = 1 0 0 0 0 0 0 0 0 0 1 0 0 0 0 0 0 0 0 0 1 0 0 0 0 0 0 0 0 0 1 0 0 0 0 0 0 0 0 0 1 0 0 0 0 0 0 0 0 0 1 0 0 0 0 0 0 0 0 0 1 0 0 0 0 0 0 0 0 0 1 0 0 0 0 0 0 0 0 0 1 0 0 0 0 0 0 0 0 0 1 0 0 0 0 0 0 0 0 0 1 0 0 0 0 0 0 0 0 0 1 0 0 0 0 0 0 0 0 0 1 0 0 0 0 0 0 0 0 0 1 0 0 0 0 0 0 0 0 0 1 0 0 0 0 0 0 0 0 0 1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
__kernel void k(__global int *in, __global int *out) {
    int a = in[(get_global_id(0) + 1) & 2];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0) * 10] = a;
}
