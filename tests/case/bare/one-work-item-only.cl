// exit 4: not-comparable out-of-bounds-private
kernel void k(global int *o) {
    int one[1] = {5};
    o[get_global_id(0)] = one[get_global_id(0)];
}
