// not-comparable: atomic-order
//@ options -cl-std=CL3.0
//@ buffer out int[2]
//@ run k(out) global 2 local 2
kernel void k(global int *out) {
    global atomic_int *flag = (global atomic_int *)out;
    if (get_global_id(0) == 0) {
        out[1] = 1;
        atomic_store_explicit(flag, 1, memory_order_release);
    } else if (atomic_load_explicit(flag, memory_order_acquire)) { // here
        out[1]++;
    }
}
