// exit 4: defined, hazard race-read-write 6
kernel void k(global int *a, int mode) {
    size_t i = get_global_id(0);
    a[i] = a[i] * 3 + 1 - (a[i] >> 2);
    if (mode == 2)
        a[i] += a[i ^ 1];
}
