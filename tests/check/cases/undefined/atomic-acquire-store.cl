// undefined: memory-order
//@ options -cl-std=CL3.0
//@ buffer out int[2]
//@ run k(out) global 8 local 4
kernel void k(global atomic_int *out) {
    // "The atomic_store Functions"
    atomic_store_explicit(out, 1, memory_order_acquire); // here
}
