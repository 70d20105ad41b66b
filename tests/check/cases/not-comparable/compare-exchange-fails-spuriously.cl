// not-comparable: spurious-failure
//@ options -cl-std=CL3.0
//@ buffer out int[2]
//@ run k(out) global 1 local 1
kernel void k(global atomic_int *out) {
    int seen = 0;
    atomic_compare_exchange_weak(out, &seen, 1); // here
}
