// undefined: signed-overflow
// The kernel expects a signed sum to wrap and tests for that afterwards.
//@ buffer in int[4] = 1 2147483600 -5 2147483647
//@ buffer out int[4]
//@ run wrapped(out, in) global 4 local 4
__kernel void wrapped(__global int *out, __global const int *in) {
    int x = in[get_global_id(0)];
    int sum = x + 100; // here
    out[get_global_id(0)] = sum < x;
}
