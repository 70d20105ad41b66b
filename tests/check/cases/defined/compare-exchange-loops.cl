// defined: each is one update that commutes
//@ options -cl-std=CL3.0
//@ buffer out int[2]
//@ run k(out) global 8 local 4
//@ expect out = 28 7
kernel void k(global atomic_int *out) {
    int i = get_global_id(0), seen = atomic_load(out);
    while (!atomic_compare_exchange_weak(out, &seen, seen + i)) {}
    int most = -1, next;
    do next = max(i, most);
    while (!atomic_compare_exchange_weak(out + 1, &most, next));
}
