// exit 3: undefined out-of-bounds-global, certain out-of-bounds-global 3, without before
kernel void twice(global int *x) { x[get_global_id(0)] *= 2; }
kernel void before(global int *x) { x[-1] = 0; }
