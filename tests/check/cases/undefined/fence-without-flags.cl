// undefined: barrier-flags
//@ options -cl-std=CL3.0
//@ buffer out int[1]
//@ run k(out) global 1
kernel void k(global int *out) {
    // "Fences"
    atomic_work_item_fence(0, memory_order_acq_rel, memory_scope_work_group); // here
}
