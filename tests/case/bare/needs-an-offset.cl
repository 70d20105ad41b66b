// exit 4: defined, hazard out-of-bounds-global 2
kernel void k(global int *in, global int *o) { o[get_global_id(0)] = in[(int)get_global_id(0) - 1]; }
