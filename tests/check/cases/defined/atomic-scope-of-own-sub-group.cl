// defined: each sub-group has a counter
//@ options -cl-std=CL3.0
//@ buffer out int[3]
//@ run k(out) global 16 local 16
//@ expect out = 8 8 16
__attribute__((intel_reqd_sub_group_size(8)))
kernel void k(global atomic_int *out) {
    atomic_fetch_add_explicit(out + get_sub_group_id(), 1, memory_order_relaxed, memory_scope_sub_group);
    atomic_fetch_add_explicit(out + 2, 1, memory_order_relaxed, memory_scope_all_devices);
}
