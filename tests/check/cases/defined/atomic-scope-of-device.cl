// defined: it takes in all groups
//@ options -cl-std=CL3.0
//@ buffer out int[2]
//@ run k(out) global 8 local 4
//@ expect out = 8 0
kernel void k(global atomic_int *out) {
    atomic_fetch_add_explicit(out, 1, memory_order_relaxed, memory_scope_device);
}
