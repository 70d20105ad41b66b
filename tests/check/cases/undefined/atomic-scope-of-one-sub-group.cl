// undefined: atomic-scope
//@ options -cl-std=CL3.0
//@ buffer out int[1]
//@ run k(out) global 16 local 16
__attribute__((intel_reqd_sub_group_size(8)))
kernel void k(global atomic_int *out) {
    // The API's "Memory Model"
    atomic_fetch_add_explicit(out, 1, memory_order_relaxed, memory_scope_sub_group); // here
}
