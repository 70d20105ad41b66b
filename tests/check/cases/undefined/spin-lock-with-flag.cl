// undefined: waits-for-work-item
//@ buffer out int[4]
//@ run k(out) global 2 local 2
kernel void k(global int *out) {
    bool done = false;
    while (!done) {
        if (atomic_cmpxchg(out, 0, 1) == 0) { // here
            atomic_inc(out + 1);
            atomic_xchg(out, 0);
            done = true;
        }
    }
}
