// undefined: race-read-write
//@ buffer out int[4]
//@ run k(out) global 2 local 1
kernel void k(global int *out) {
    int g = get_group_id(0);
    out[2 + g] = 10 + g;
    atomic_xchg(out + g, 1);
    while (g > 0 && atomic_or(out + g - 1, 0) == 0) {}
    if (g > 0) out[3] = out[2]; // here
}
