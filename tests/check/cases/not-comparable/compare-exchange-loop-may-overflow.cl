// not-comparable: collective-overflow
//@ options -cl-std=CL3.0
//@ buffer out int[2]
//@ run k(out) global 8 local 4
kernel void k(global atomic_int *out) {
    int i = get_global_id(0), seen = 0;
    while (!atomic_compare_exchange_weak(out, &seen, seen + (i % 2 ? 1 << 30 : -(1 << 30)))) {} // here
}
