/* y = A x, with A in compressed sparse rows. */
__kernel void spmv_csr(const int num_rows, __global const int *row_start, __global const int *columns,
                       __global const float *values, __global const float *x, __global float *y) {
    int row = get_global_id(0);
    if (row < num_rows) {
        float sum = 0;
        int j = row_start[row];
        const int end = row_start[row + 1];
        while (j < end) {
            sum += values[j] * x[columns[j]];
            ++j;
        }
        y[row] = sum;
    }
}
