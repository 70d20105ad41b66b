// undefined: waits-for-work-item
//@ buffer out int[4]
//@ run k(out) global 2 local 1
kernel void k(global int *out) {
    if (get_global_id(0) == 1) atomic_inc(out);
    while (atomic_add(out, 0) == 0) {} // here
}
