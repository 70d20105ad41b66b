// exit 4: defined, hazard race-read-write 11
#define T 16
__kernel void mm(__global const float *A, __global const float *B, __global float *C, int n) {
    __local float a[T][T], b[T][T];
    int r = get_local_id(1), c = get_local_id(0), R = get_global_id(1), Cc = get_global_id(0);
    float acc = 0;
    for (int t = 0; t < n / T; t++) {
        a[r][c] = A[R * n + t * T + c];
        b[r][c] = B[(t * T + r) * n + Cc];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < T; k++) acc += a[r][k] * b[k][c];
    }
    C[R * n + Cc] = acc;
}
