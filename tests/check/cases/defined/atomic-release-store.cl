// defined: a store may release
//@ options -cl-std=CL3.0
//@ buffer out int[2]
//@ run k(out) global 8 local 4
//@ expect out = 1 0
kernel void k(global atomic_int *out) {
    atomic_store_explicit(out, 1, memory_order_release);
}
