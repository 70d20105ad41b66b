// undefined: memory-order
//@ options -cl-std=CL3.0
//@ buffer out int[2]
//@ run k(out) global 8 local 4
kernel void k(global atomic_int *out) {
    // "The atomic_compare_exchange Functions"
    int seen = 1;
    atomic_compare_exchange_weak_explicit(out, &seen, 2, memory_order_relaxed, memory_order_acquire); // here
}
