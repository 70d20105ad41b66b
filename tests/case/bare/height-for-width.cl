// exit 4: defined, hazard race-write-write 4
kernel void k(global int *o, int width, int height) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x < width && y < height) o[y * height + x] = x;
}
