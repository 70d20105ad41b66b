// C = A * B for column-major matrices, in tiles.
#ifndef TILE
#define TILE 8
#endif
typedef float real;

__kernel void gemm(const int M, const int N, const int K, const __global real *A, const __global real *B, __global real *C) {
    const int row = get_local_id(0), col = get_local_id(1);
    const int globalRow = TILE * get_group_id(0) + row;
    const int globalCol = TILE * get_group_id(1) + col;
    __local real tileA[TILE][TILE];
    __local real tileB[TILE][TILE];

    real acc = 0.0f;
    for (int t = 0; t < K / TILE; t++) {
        tileA[col][row] = A[(TILE * t + col) * M + globalRow];
        tileB[col][row] = B[globalCol * K + TILE * t + row];
        barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
        for (int k = 0; k < TILE; k++) acc = mad(tileA[k][row], tileB[col][k], acc);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (globalCol < N) C[globalCol * M + globalRow] = acc;
}
