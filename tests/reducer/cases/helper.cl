// A helper whose value is not used, a repeated expression, and two elements from far into a buffer.
//@ buffer out int[1]
//@ buffer in int[64] = iota
//@ buffer total int[1]
//@ run pick(out, in, total) global 1 local 1
__attribute__((noinline)) int count(__global int *total) {
    atomic_inc(total);
    return 1;
}

__kernel void pick(__global int *out, __global int *in, __global int *total) {
    count(total);
    total[0] = in[5] + 1 < in[5];
    out[0] = hadd(in[37], in[47]);
}
