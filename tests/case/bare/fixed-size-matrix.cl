// exit 0: defined
#define N 1024
__kernel void last_row(__global float *m) { m[(N - 1) * N + get_global_id(0)] += 1.0f; }
