// defined: each work-item has a lock of its own
//@ buffer out int[4]
//@ run k(out) global 2 local 2
//@ expect out = 2 2 0 0
kernel void k(global int *out) {
    global int *lock = out + get_global_id(0);
    while (atomic_xchg(lock, 1)) {}
    atomic_xchg(lock, 2);
}
