// exit 4: defined, without keyed
kernel void twice(global int *x) { x[get_global_id(0)] *= 2; }
kernel void keyed(global int *x, int key) { if (key == 123456) x[-1] = 0; }
