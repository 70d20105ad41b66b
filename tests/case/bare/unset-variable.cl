// exit 3: undefined uninitialised-private, certain uninitialised-private 2
__kernel void k(__global int *x) { int total; total += x[get_global_id(0)]; x[get_global_id(0)] = total; }
