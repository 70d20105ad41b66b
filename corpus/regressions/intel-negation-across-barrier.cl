// intel 2026.22: wrong result: a negated float kept across a barrier.
//@ case 1
//@ buffer in float[2] = 0 1
//@ buffer out int[2]
//@ run k(in, out) global 2 local 2
//@ expect in = 0 1
//@ expect out = 0 -1
__kernel void k(__global float *in, __global int *out) {
    int a = -in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = a;
}
