// not-comparable: atomic-order
//@ options -cl-std=CL3.0
//@ buffer out int[2]
//@ run k(out) global 8 local 4
kernel void k(global atomic_int *out) {
    int i = get_global_id(0), seen = 0;
    while (!atomic_compare_exchange_weak(out, &seen, i - seen)) {} // here
}
