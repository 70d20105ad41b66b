// exit 4: defined, without log_all
__kernel void twice(__global int *x) { x[get_global_id(0)] *= 2; }
__kernel void log_all(__global int *x) { x[-1] = 0; __builtin_trap(); }
