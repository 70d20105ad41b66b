// undefined: atomic-scope
//@ options -cl-std=CL3.0
//@ buffer out int[2]
//@ run k(out) global 8 local 4
kernel void k(global atomic_int *out) {
    // The API's "Memory Model"
    atomic_fetch_add_explicit(out, 1, memory_order_relaxed, memory_scope_work_group); // here
}
