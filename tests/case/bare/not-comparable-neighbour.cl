// exit 4: defined, without ticket
__kernel void twice(__global int *x) { x[get_global_id(0)] *= 2; }
__kernel void ticket(__global int *x, __global int *next) { x[get_global_id(0)] = atomic_inc(next); }
