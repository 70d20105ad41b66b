// defined: two parameters may be one buffer, and the next launch sees the result as any type
//@ buffer v int[4] = iota
//@ run k(v, v) global 2 local 1
//@ run halve(v) global 1 local 1
//@ expect v = 1056964608 1065353217 0 1
__kernel void k(__global int *a, __global const int *b) {
    size_t g = get_global_id(0);
    a[2 + g] = b[g] + (a != b);
    a[g] += 0x3f800000;
}
__kernel void halve(__global float *v) {
    v[0] *= 0.5f;
}
