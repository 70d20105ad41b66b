// exit 3: undefined race-read-write, certain race-read-write 4
kernel void k(global int *a, int n) {
    int i = get_global_id(0);
    if (i < n) a[i] += a[i + 1];
}
