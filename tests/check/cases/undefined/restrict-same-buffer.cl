// undefined: restrict
// One buffer is given to two restrict parameters, and a barrier is no excuse.
//@ buffer v int[2]
//@ run k(v, v) global 2 local 2
__kernel void k(__global int *restrict a, __global int *restrict b) {
    if (get_local_id(0) == 0) a[0] = 1;
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (get_local_id(0) == 1) b[1] = b[0]; // here
}
